doors:
  - {x: 4, y: 6, z: 0, facing: z-}
  - {x: 4, y: 1, z: 14, facing: z+}
