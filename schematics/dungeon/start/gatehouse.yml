spawn: {x: 7, y: 1, z: 7}
chests:
  - {pos: [1, 1, 11], loot: 80 BREAD 4}
  - {pos: [1, 1, 11], loot: 60 TORCH 8}
  - {pos: [1, 1, 11], loot: 40 ARROW 12}
  - {pos: [1, 1, 11], loot: 15 IRON_INGOT 2}
