# The starter dungeon, which `dg build` makes when it is given no pack. docs/pack.md describes every key.

# Where the rooms are, from this file.
rooms: ../../schematics/dungeon

dungeonInstance:
  # Rooms in all, with the start and the boss but without caps.
  minRoomAmount: 14
  maxRoomAmount: 20
  # Doors crossed on the shortest route from the start to the boss.
  startToBossRoomAmmount: 5 8
  # No room is more than this many doors from that route.
  dfsMaxDeep: 3
  allowRoomReuse: true

  # One boss is drawn; the two lists run in parallel.
  bossType: [zombie, skeleton]
  bossNbt:
    - '{Health: 80f, CustomName: ''{"text":"The Castellan"}''}'
    - '{Health: 60f, CustomName: ''{"text":"The Last Archer"}''}'

  dungeonTime: 18000
  difficulty: normal
