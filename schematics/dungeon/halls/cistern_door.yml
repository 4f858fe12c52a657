doors:
  - {x: 7, y: 2, z: 0, facing: z-, connect: {deny: [{type: hall}]}}
  - {x: 0, y: 2, z: 7, facing: x-, connect: {deny: [{type: hall}]}}
  - {x: 14, y: 2, z: 7, facing: x+, connect: {deny: [{type: hall}]}}
  - {x: 7, y: 2, z: 14, facing: z+, connect: {deny: [{type: hall}]}}
