doors:
  - {x: 7, y: 2, z: 0, facing: z-}
  - {x: 0, y: 2, z: 7, facing: x-}
  - {x: 14, y: 2, z: 7, facing: x+}
  - {x: 7, y: 2, z: 14, facing: z+}
mobs:
  - {x: 7, y: 2, z: 7}
