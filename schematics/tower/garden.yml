chests:
  - {pos: [8, 2, 15], loot: 80 BREAD 4}
  - {pos: [8, 2, 15], loot: 60 TORCH 8}
  - {pos: [8, 2, 15], loot: 40 ARROW 12}
  - {pos: [8, 2, 15], loot: 15 IRON_INGOT 2}
mobs:
  - {x: 7, y: 2, z: 4}
  - {x: 12, y: 2, z: 6}
  - {x: 4, y: 2, z: 9}
  - {x: 9, y: 2, z: 12}
