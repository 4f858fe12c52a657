chests:
  - {pos: [1, 2, 13], loot: 70 IRON_SWORD}
  - {pos: [1, 2, 13], loot: 50 SHIELD}
  - {pos: [1, 2, 13], loot: 40 IRON_CHESTPLATE}
  - {pos: [1, 2, 13], loot: 60 ARROW 16}
mobs:
  - {x: 5, y: 2, z: 5}
  - {x: 11, y: 2, z: 5}
  - {x: 5, y: 2, z: 11}
  - {x: 11, y: 2, z: 11}
