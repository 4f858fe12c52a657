doors:
  - {x: 4, y: 1, z: 7, facing: z+}
chests:
  - {pos: [4, 1, 1], loot: 70 IRON_SWORD}
  - {pos: [4, 1, 1], loot: 50 SHIELD}
  - {pos: [4, 1, 1], loot: 40 IRON_CHESTPLATE}
  - {pos: [4, 1, 1], loot: 60 ARROW 16}
