chests:
  - {pos: [1, 1, 8], loot: 70 IRON_SWORD}
  - {pos: [1, 1, 8], loot: 50 SHIELD}
  - {pos: [1, 1, 8], loot: 40 IRON_CHESTPLATE}
  - {pos: [1, 1, 8], loot: 60 ARROW 16}
mobs:
  - {x: 4, y: 1, z: 4}
  - {x: 12, y: 1, z: 4}
  - {x: 4, y: 1, z: 12}
  - {x: 12, y: 1, z: 12}
