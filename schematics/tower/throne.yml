spawn: {x: 8, y: 1, z: 4}
chests:
  - {pos: [4, 3, 1], loot: 100 GOLD_INGOT 6}
  - {pos: [4, 3, 1], loot: 60 EMERALD 5}
  - {pos: [4, 3, 1], loot: 50 DIAMOND 2}
  - {pos: [4, 3, 1], loot: 25 GOLDEN_APPLE}
  - {pos: [12, 3, 1], loot: 100 GOLD_INGOT 6}
  - {pos: [12, 3, 1], loot: 60 EMERALD 5}
  - {pos: [12, 3, 1], loot: 50 DIAMOND 2}
  - {pos: [12, 3, 1], loot: 25 GOLDEN_APPLE}
mobs:
  - {x: 3, y: 1, z: 7}
  - {x: 13, y: 1, z: 7}
  - {x: 4, y: 1, z: 12}
  - {x: 12, y: 1, z: 12}
use: {inBoss: true, inMainPath: false, inBranch: false}
