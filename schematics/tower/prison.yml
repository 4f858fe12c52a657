chests:
  - {pos: [15, 1, 11], loot: 80 BREAD 4}
  - {pos: [15, 1, 11], loot: 60 TORCH 8}
  - {pos: [15, 1, 11], loot: 40 ARROW 12}
  - {pos: [15, 1, 11], loot: 15 IRON_INGOT 2}
mobs:
  - {x: 8, y: 1, z: 2}
  - {x: 12, y: 1, z: 6}
  - {x: 2, y: 1, z: 7}
  - {x: 12, y: 1, z: 10}
  - {x: 8, y: 1, z: 14}
