doors:
  - {x: 4, y: 1, z: 7, facing: z+, type: vault}
chests:
  - {pos: [1, 1, 3], loot: 100 GOLD_INGOT 6}
  - {pos: [1, 1, 3], loot: 60 EMERALD 5}
  - {pos: [1, 1, 3], loot: 50 DIAMOND 2}
  - {pos: [1, 1, 3], loot: 25 GOLDEN_APPLE}
  - {pos: [4, 1, 1], loot: 100 GOLD_INGOT 6}
  - {pos: [4, 1, 1], loot: 60 EMERALD 5}
  - {pos: [4, 1, 1], loot: 50 DIAMOND 2}
  - {pos: [4, 1, 1], loot: 25 GOLDEN_APPLE}
  - {pos: [7, 1, 3], loot: 100 GOLD_INGOT 6}
  - {pos: [7, 1, 3], loot: 60 EMERALD 5}
  - {pos: [7, 1, 3], loot: 50 DIAMOND 2}
  - {pos: [7, 1, 3], loot: 25 GOLDEN_APPLE}
