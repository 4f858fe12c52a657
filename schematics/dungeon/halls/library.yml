doors:
  - {x: 7, y: 1, z: 0, facing: z-}
  - {x: 0, y: 1, z: 7, facing: x-}
  - {x: 7, y: 1, z: 14, facing: z+}
chests:
  - {pos: [1, 1, 13], loot: 80 BOOK 3}
  - {pos: [1, 1, 13], loot: 60 EXPERIENCE_BOTTLE 4}
  - {pos: [1, 1, 13], loot: 50 LAPIS_LAZULI 9}
mobs:
  - {x: 3, y: 1, z: 5}
  - {x: 11, y: 1, z: 9}
