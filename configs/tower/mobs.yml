# A tower whose mobs.yml lacks one of these three sections takes it from this file.

# base x (1 + perRoom x position) x (1 + perPlayer x (players - 1))
scaling:
  health: {perRoom: 0.05, perPlayer: 1}
  damage: {perRoom: 0.05, perPlayer: 0.15}

# A room spawns `count` mobs of its group, each drawn by weight. A mob's name is its id, unless it has an `id`.
groups:
  undead:
    count: [3, 5]
    mobs:
      zombie: {weight: 3}
      skeleton: {weight: 2}
  vermin:
    count: [4, 6]
    mobs:
      spider: {weight: 6}
      cave_spider: {weight: 3}
      creeper: {weight: 1, nbt: '{ExplosionRadius: 2b}'}
  casters:
    count: [2, 3]
    mobs:
      witch: {weight: 2}
      evoker: {weight: 1}
  guards:
    count: [2, 4]
    mobs:
      pillager: {weight: 4}
      vindicator: {weight: 1, damage: 8}
  embers:
    count: [2, 4]
    mobs:
      blaze: {weight: 3}
      magma_cube: {weight: 1}

bosses:
  tyrant: {id: wither_skeleton, health: 60, nbt: '{CustomName: ''{"text":"The Tyrant"}''}'}
