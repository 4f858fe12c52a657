# Found by `dg doors detect`, which leaves this file alone once you change it. Checksum: f1a10a0f
doors:
  - {x: 2, y: 1, z: 0, facing: z-}  # 1x2 opening
  - {x: 2, y: 1, z: 4, facing: z+}  # 1x2 opening
