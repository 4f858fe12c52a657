doors:
  - {x: 12, y: 1, z: 0, facing: z-, connect: {deny: [{type: hall}]}}
  - {x: 0, y: 1, z: 12, facing: x-, connect: {deny: [{type: hall}]}}
  - {x: 24, y: 1, z: 12, facing: x+, connect: {deny: [{type: hall}]}}
  - {x: 12, y: 1, z: 24, facing: z+, connect: {deny: [{type: hall}]}}
