doors:
  - {x: 4, y: 1, z: 0, facing: z-}
  - {x: 4, y: 1, z: 9, facing: z+}
