doors:
  - {x: 4, y: 10, z: 4, facing: y+, type: shaft}
  - {x: 4, y: 2, z: 8, facing: z+}
