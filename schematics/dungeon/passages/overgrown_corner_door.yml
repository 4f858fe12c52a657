doors:
  - {x: 4, y: 2, z: 0, facing: z-}
  - {x: 11, y: 2, z: 7, facing: x+}
