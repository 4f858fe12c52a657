doors:
  - {x: 5, y: 1, z: 0, facing: z-, type: gate}
  - {x: 5, y: 1, z: 9, facing: z+}
