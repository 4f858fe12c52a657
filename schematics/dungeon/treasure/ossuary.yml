chests:
  - {pos: [4, 1, 1], loot: 100 GOLD_INGOT 6}
  - {pos: [4, 1, 1], loot: 60 EMERALD 5}
  - {pos: [4, 1, 1], loot: 50 DIAMOND 2}
  - {pos: [4, 1, 1], loot: 25 GOLDEN_APPLE}
