chests:
  - {pos: [4, 1, 1], loot: 70 IRON_SWORD}
  - {pos: [4, 1, 1], loot: 50 SHIELD}
  - {pos: [4, 1, 1], loot: 40 IRON_CHESTPLATE}
  - {pos: [4, 1, 1], loot: 60 ARROW 16}
