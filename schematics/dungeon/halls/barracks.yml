type: hall
chests:
  - {pos: [1, 1, 4], loot: 70 IRON_SWORD}
  - {pos: [1, 1, 4], loot: 50 SHIELD}
  - {pos: [1, 1, 4], loot: 40 IRON_CHESTPLATE}
  - {pos: [1, 1, 4], loot: 60 ARROW 16}
mobs:
  - {x: 4, y: 1, z: 6}
  - {x: 10, y: 1, z: 6}
