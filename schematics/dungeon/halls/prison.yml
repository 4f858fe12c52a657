type: hall
chests:
  - {pos: [13, 1, 11], loot: 80 BREAD 4}
  - {pos: [13, 1, 11], loot: 60 TORCH 8}
  - {pos: [13, 1, 11], loot: 40 ARROW 12}
  - {pos: [13, 1, 11], loot: 15 IRON_INGOT 2}
mobs:
  - {x: 12, y: 1, z: 3}
  - {x: 7, y: 1, z: 7}
  - {x: 2, y: 1, z: 11}
