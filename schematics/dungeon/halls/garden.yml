type: hall
chests:
  - {pos: [7, 2, 13], loot: 80 BREAD 4}
  - {pos: [7, 2, 13], loot: 60 TORCH 8}
  - {pos: [7, 2, 13], loot: 40 ARROW 12}
  - {pos: [7, 2, 13], loot: 15 IRON_INGOT 2}
mobs:
  - {x: 10, y: 2, z: 8}
  - {x: 4, y: 2, z: 9}
