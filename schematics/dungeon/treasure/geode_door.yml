doors:
  - {x: 4, y: 1, z: 7, facing: z+}
