spawn: {x: 8, y: 1, z: 12}
chests:
  - {pos: [1, 1, 8], loot: 80 BREAD 4}
  - {pos: [1, 1, 8], loot: 60 TORCH 8}
  - {pos: [1, 1, 8], loot: 40 ARROW 12}
  - {pos: [1, 1, 8], loot: 15 IRON_INGOT 2}
use: {inStart: true, inMainPath: false, inBranch: false}
