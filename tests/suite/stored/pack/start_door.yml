# Found by `dg doors detect`, which leaves this file alone once you change it. Checksum: ee3bd63c
doors:
  - {x: 2, y: 1, z: 0, facing: z-}  # 1x2 opening
