type: hall
chests:
  - {pos: [23, 1, 15], loot: 80 BREAD 4}
  - {pos: [23, 1, 15], loot: 60 TORCH 8}
  - {pos: [23, 1, 15], loot: 40 ARROW 12}
  - {pos: [23, 1, 15], loot: 15 IRON_INGOT 2}
mobs:
  - {x: 12, y: 1, z: 3}
  - {x: 3, y: 1, z: 12}
  - {x: 21, y: 1, z: 12}
  - {x: 12, y: 1, z: 21}
