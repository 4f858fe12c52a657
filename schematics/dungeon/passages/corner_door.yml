doors:
  - {x: 3, y: 1, z: 0, facing: z-}
  - {x: 10, y: 1, z: 7, facing: x+}
