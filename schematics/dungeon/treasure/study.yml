chests:
  - {pos: [4, 1, 1], loot: 80 BOOK 3}
  - {pos: [4, 1, 1], loot: 60 EXPERIENCE_BOTTLE 4}
  - {pos: [4, 1, 1], loot: 50 LAPIS_LAZULI 9}
