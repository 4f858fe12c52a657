doors:
  - {x: 8, y: 0, z: 8, facing: y-, type: shaft}
  - {x: 8, y: 9, z: 8, facing: y+, type: shaft}
chests:
  - {pos: [15, 1, 11], loot: 80 BREAD 4}
  - {pos: [15, 1, 11], loot: 60 TORCH 8}
  - {pos: [15, 1, 11], loot: 40 ARROW 12}
  - {pos: [15, 1, 11], loot: 15 IRON_INGOT 2}
mobs:
  - {x: 8, y: 1, z: 2}
  - {x: 12, y: 1, z: 6}
  - {x: 2, y: 1, z: 7}
  - {x: 12, y: 1, z: 10}
  - {x: 8, y: 1, z: 14}
