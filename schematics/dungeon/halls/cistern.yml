type: hall
mobs:
  - {x: 7, y: 2, z: 7}
