type: hall
chests:
  - {pos: [13, 2, 2], loot: 70 IRON_SWORD}
  - {pos: [13, 2, 2], loot: 50 SHIELD}
  - {pos: [13, 2, 2], loot: 40 IRON_CHESTPLATE}
  - {pos: [13, 2, 2], loot: 60 ARROW 16}
mobs:
  - {x: 4, y: 2, z: 5}
  - {x: 10, y: 2, z: 5}
