doors:
  - {x: 8, y: 0, z: 8, facing: y-, type: shaft}
  - {x: 8, y: 9, z: 8, facing: y+, type: shaft}
chests:
  - {pos: [15, 1, 13], loot: 80 BOOK 3}
  - {pos: [15, 1, 13], loot: 60 EXPERIENCE_BOTTLE 4}
  - {pos: [15, 1, 13], loot: 50 LAPIS_LAZULI 9}
mobs:
  - {x: 8, y: 1, z: 4}
  - {x: 5, y: 1, z: 8}
  - {x: 13, y: 1, z: 10}
  - {x: 8, y: 1, z: 12}
