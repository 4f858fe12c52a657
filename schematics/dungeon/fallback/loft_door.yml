doors:
  - {x: 2, y: 0, z: 2, facing: y-, type: shaft}
