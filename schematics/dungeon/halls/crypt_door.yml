doors:
  - {x: 7, y: 1, z: 0, facing: z-, connect: {deny: [{type: hall}]}}
  - {x: 0, y: 1, z: 7, facing: x-, connect: {deny: [{type: hall}]}}
  - {x: 14, y: 1, z: 7, facing: x+, type: vault, connect: {deny: [{type: hall}]}}
  - {x: 7, y: 1, z: 14, facing: z+, connect: {deny: [{type: hall}]}}
