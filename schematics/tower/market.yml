doors:
  - {x: 8, y: 0, z: 8, facing: y-, type: shaft}
  - {x: 8, y: 9, z: 8, facing: y+, type: shaft}
chests:
  - {pos: [1, 1, 13], loot: 80 BREAD 4}
  - {pos: [1, 1, 13], loot: 60 TORCH 8}
  - {pos: [1, 1, 13], loot: 40 ARROW 12}
  - {pos: [1, 1, 13], loot: 15 IRON_INGOT 2}
