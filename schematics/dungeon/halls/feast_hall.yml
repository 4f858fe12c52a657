type: hall
chests:
  - {pos: [1, 1, 23], loot: 80 BREAD 4}
  - {pos: [1, 1, 23], loot: 60 TORCH 8}
  - {pos: [1, 1, 23], loot: 40 ARROW 12}
  - {pos: [1, 1, 23], loot: 15 IRON_INGOT 2}
mobs:
  - {x: 3, y: 1, z: 9}
  - {x: 11, y: 1, z: 9}
  - {x: 3, y: 1, z: 15}
  - {x: 11, y: 1, z: 15}
