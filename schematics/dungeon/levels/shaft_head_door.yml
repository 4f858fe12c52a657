doors:
  - {x: 4, y: 1, z: 0, facing: z-}
  - {x: 4, y: 0, z: 4, facing: y-, type: shaft}
