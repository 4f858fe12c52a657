doors:
  - {x: 5, y: 2, z: 0, facing: z-}
  - {x: 5, y: 2, z: 9, facing: z+}
