doors:
  - {x: 7, y: 1, z: 0, facing: z-}
  - {x: 0, y: 1, z: 7, facing: x-}
  - {x: 14, y: 1, z: 7, facing: x+}
