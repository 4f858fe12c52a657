doors:
  - {x: 7, y: 1, z: 0, facing: z-, connect: {deny: [{type: hall}]}}
  - {x: 7, y: 1, z: 9, facing: z+, connect: {deny: [{type: hall}]}}
