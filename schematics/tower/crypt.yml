chests:
  - {pos: [15, 1, 13], loot: 80 BREAD 4}
  - {pos: [15, 1, 13], loot: 60 TORCH 8}
  - {pos: [15, 1, 13], loot: 40 ARROW 12}
  - {pos: [15, 1, 13], loot: 15 IRON_INGOT 2}
mobs:
  - {x: 4, y: 1, z: 4}
  - {x: 12, y: 1, z: 4}
  - {x: 4, y: 1, z: 12}
  - {x: 12, y: 1, z: 12}
