checkpoint: {x: 5, y: 1, z: 5}
chests:
  - {pos: [1, 1, 7], loot: 80 BREAD 4}
  - {pos: [1, 1, 7], loot: 60 TORCH 8}
  - {pos: [1, 1, 7], loot: 40 ARROW 12}
  - {pos: [1, 1, 7], loot: 15 IRON_INGOT 2}
