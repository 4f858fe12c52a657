type: hall
mobs:
  - {x: 4, y: 1, z: 5}
  - {x: 10, y: 1, z: 5}
  - {x: 4, y: 1, z: 9}
  - {x: 10, y: 1, z: 9}
