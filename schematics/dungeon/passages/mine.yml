mobs:
  - {x: 6, y: 1, z: 8}
