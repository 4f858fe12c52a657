doors:
  - {x: 7, y: 1, z: 0, facing: z-}
  - {x: 0, y: 1, z: 7, facing: x-}
  - {x: 14, y: 1, z: 7, facing: x+, type: vault}
  - {x: 7, y: 1, z: 14, facing: z+}
mobs:
  - {x: 4, y: 1, z: 5}
  - {x: 10, y: 1, z: 5}
  - {x: 4, y: 1, z: 9}
  - {x: 10, y: 1, z: 9}
