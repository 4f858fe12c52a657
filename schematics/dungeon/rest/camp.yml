checkpoint: {x: 8, y: 1, z: 7}
chests:
  - {pos: [12, 1, 1], loot: 80 BREAD 4}
  - {pos: [12, 1, 1], loot: 60 TORCH 8}
  - {pos: [12, 1, 1], loot: 40 ARROW 12}
  - {pos: [12, 1, 1], loot: 15 IRON_INGOT 2}
