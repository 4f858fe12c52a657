spawn: {x: 12, y: 2, z: 13}
chests:
  - {pos: [7, 5, 2], loot: 100 GOLD_INGOT 6}
  - {pos: [7, 5, 2], loot: 60 EMERALD 5}
  - {pos: [7, 5, 2], loot: 50 DIAMOND 2}
  - {pos: [7, 5, 2], loot: 25 GOLDEN_APPLE}
  - {pos: [17, 5, 2], loot: 100 GOLD_INGOT 6}
  - {pos: [17, 5, 2], loot: 60 EMERALD 5}
  - {pos: [17, 5, 2], loot: 50 DIAMOND 2}
  - {pos: [17, 5, 2], loot: 25 GOLDEN_APPLE}
mobs:
  - {x: 6, y: 2, z: 13}
  - {x: 18, y: 2, z: 13}
  - {x: 6, y: 2, z: 20}
  - {x: 18, y: 2, z: 20}
