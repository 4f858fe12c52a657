chests:
  - {pos: [15, 1, 13], loot: 80 BOOK 3}
  - {pos: [15, 1, 13], loot: 60 EXPERIENCE_BOTTLE 4}
  - {pos: [15, 1, 13], loot: 50 LAPIS_LAZULI 9}
mobs:
  - {x: 8, y: 1, z: 4}
  - {x: 5, y: 1, z: 8}
  - {x: 13, y: 1, z: 10}
  - {x: 8, y: 1, z: 12}
