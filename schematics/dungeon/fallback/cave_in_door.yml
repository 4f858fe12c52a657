doors:
  - {x: 2, y: 1, z: 2, facing: z+}
