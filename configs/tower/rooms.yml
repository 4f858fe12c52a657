# The starter tower, which `dg simulate tower` plays when it is given no folder. docs/tower.md describes every key.

# Where the blueprints are, from this file.
pack: ../../schematics/tower

# Each position from 0 to the highest `max` draws, by `chance`, one unused room whose range holds it.
rooms:
  lobby:    {type: LOBBY,  generation: {min: 0, max: 0, chance: 100}, doors: 2, blueprint: lobby}
  crypt:    {type: COMBAT, generation: {min: 1, max: 3, chance: 40}, doors: 2, mobs: undead, blueprint: crypt}
  garden:   {type: COMBAT, generation: {min: 1, max: 3, chance: 30}, doors: 2, mobs: vermin, blueprint: garden}
  prison:   {type: COMBAT, generation: {min: 1, max: 5, chance: 25}, doors: 2, mobs: undead, blueprint: prison}
  library:  {type: COMBAT, generation: {min: 2, max: 5, chance: 25}, doors: 3, mobs: casters, blueprint: library}
  barracks: {type: COMBAT, generation: {min: 3, max: 5, chance: 30}, doors: 2, mobs: guards, blueprint: barracks}
  forge:    {type: COMBAT, generation: {min: 4, max: 5, chance: 35}, doors: 2, mobs: embers, blueprint: forge}
  shrine:   {type: COMBAT, generation: {min: 2, max: 5, chance: 10}, doors: 2, mobs: none, blueprint: shrine}
  market:   {type: SHOP,   generation: {min: 6, max: 6, chance: 100}, blueprint: market}
  throne:   {type: BOSS,   generation: {min: 7, max: 7, chance: 100}, boss: tyrant, blueprint: throne}
