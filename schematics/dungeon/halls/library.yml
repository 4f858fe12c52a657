type: hall
chests:
  - {pos: [1, 1, 13], loot: 80 BOOK 3}
  - {pos: [1, 1, 13], loot: 60 EXPERIENCE_BOTTLE 4}
  - {pos: [1, 1, 13], loot: 50 LAPIS_LAZULI 9}
mobs:
  - {x: 3, y: 1, z: 5}
  - {x: 11, y: 1, z: 9}
