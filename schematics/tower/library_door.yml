doors:
  - {x: 8, y: 0, z: 8, facing: y-, type: shaft}
  - {x: 8, y: 9, z: 8, facing: y+, type: shaft}
