# A tower whose rewards.yml lacks one of these four sections takes it from this file.

# What each player gets: drop x (1 + perRoom x position).
coins: {drop: [8, 14], perRoom: 0.1}

# Each player claims one, drawn by weight. Its figures are added to theirs.
artifacts:
  whetstone: {weight: 3, damage: 1}
  heart of oak: {weight: 3, maxHealth: 4}
  iron ward: {weight: 3, armor: 2}
  shadow cloak: {weight: 2, dodge: 6}
  hawk eye: {weight: 2, accuracy: 5, critical: 15}
  glass blade: {weight: 1, damage: 3, maxHealth: -4}

shop:
  offers: 3
  items:
    potion: {price: 10, weight: 3, potions: 1}
    feast: {price: 8, weight: 2, heal: 20}
    honing: {price: 20, weight: 2, damage: 1.5}
    plating: {price: 25, weight: 2, armor: 2, toughness: 2}

# How many chests each ending gives, and what each chest rolls: percent, item, count.
endChests:
  completed: 3
  death: 1
  loot:
    - 100 GOLD_INGOT 4
    - 40 DIAMOND 2
    - 5 TOTEM_OF_UNDYING
