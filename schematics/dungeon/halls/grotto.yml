type: hall
chests:
  - {pos: [5, 2, 13], loot: 80 BREAD 4}
  - {pos: [5, 2, 13], loot: 60 TORCH 8}
  - {pos: [5, 2, 13], loot: 40 ARROW 12}
  - {pos: [5, 2, 13], loot: 15 IRON_INGOT 2}
mobs:
  - {x: 7, y: 2, z: 7}
