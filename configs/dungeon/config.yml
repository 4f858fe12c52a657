# The starter dungeon, which `dg build` makes when it is given no pack. docs/pack.md describes every key.

# Where the rooms are, from this file.
rooms: ../../schematics/dungeon

dungeonInstance:
  # Rooms in all, with the start and the boss but without caps.
  minRoomAmount: 20
  maxRoomAmount: 26
  # Doors crossed on the shortest route from the start to the boss.
  startToBossRoomAmmount: 6 9
  # No room is more than this many doors from that route.
  dfsMaxDeep: 4
  allowRoomReuse: true
  # Ways around: a party need not go back the way it came.
  loops: [1, 2]
  # Accept only layouts that a player can walk.
  requireWalkable: true

  # A folder's weight is shared among its rooms, and `count` limits them together.
  structureChoose:
    halls: 340
    # The longest name holds. These two have many doors, so they would otherwise turn up most.
    halls/crypt: 20
    halls/prison: 16
    passages: 300
    levels: 30
    levels/staircase: 110
    rest: {weight: 60, count: [1, 2]}
    treasure: {weight: 150, count: [2, 6]}
    # Only the doors of type `vault` lead to it.
    treasure/vault: {weight: 200, count: [0, 1]}
    # Its gate is the only door that fits the boss's.
    antechamber: {weight: 20, count: [1, 1]}

  # One boss is drawn; the two lists run in parallel.
  bossType: [zombie, skeleton]
  bossNbt:
    - '{Health: 200f, HandItems: [{id: iron_axe, count: 1}, {}], CustomName: ''{"text":"The Castellan"}''}'
    - '{Health: 160f, HandItems: [{id: bow, count: 1}, {}], CustomName: ''{"text":"The Last Archer"}''}'

  # The time of day, in ticks: midnight.
  dungeonTime: 18000
  difficulty: normal
  keepInventory: true

  # For `dg simulate dungeon`: the time limit in seconds.
  time: 270
