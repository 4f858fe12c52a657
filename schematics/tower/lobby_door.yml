doors:
  - {x: 8, y: 9, z: 8, facing: y+, type: shaft}
