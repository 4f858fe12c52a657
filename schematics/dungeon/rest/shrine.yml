checkpoint: {x: 6, y: 2, z: 7}
