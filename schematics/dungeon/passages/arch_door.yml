doors:
  - {x: 3, y: 1, z: 0, facing: z-}
  - {x: 3, y: 1, z: 4, facing: z+}
