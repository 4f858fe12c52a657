doors:
  - {x: 2, y: 5, z: 2, facing: y+, type: shaft}
