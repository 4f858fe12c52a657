doors:
  - {x: 6, y: 2, z: 0, facing: z-}
  - {x: 6, y: 2, z: 14, facing: z+}
