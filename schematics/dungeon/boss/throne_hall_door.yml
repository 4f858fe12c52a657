doors:
  - {x: 12, y: 2, z: 24, facing: z+, type: gate}
