mobs:
  - {x: 4, y: 1, z: 7}
