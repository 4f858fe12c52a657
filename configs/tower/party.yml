# Who plays. docs/simulation.md describes every key.
players: 1
difficulty: normal
skill: average
gear: {weapon: iron_sword, armor: iron}
healing: {potions: 3, restSeconds: 20}
tower: {doors: random, shop: priciest}
