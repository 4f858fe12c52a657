checkpoint: {x: 8, y: 2, z: 15}
chests:
  - {pos: [1, 2, 8], loot: 80 BOOK 3}
  - {pos: [1, 2, 8], loot: 60 EXPERIENCE_BOTTLE 4}
  - {pos: [1, 2, 8], loot: 50 LAPIS_LAZULI 9}
mobs:
  - {x: 3, y: 2, z: 7}
  - {x: 13, y: 2, z: 9}
  - {x: 8, y: 2, z: 13}
