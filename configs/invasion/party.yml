# Who plays on the server. Every key may be left out.
players: 20
skill: average
gear:
  weapon: iron_sword
  sharpness: 1
  armor: iron
  protection: 1

server:
  days: 100

# Kinds of player, in proportion to their weights.
schedules:
  - weight: 3
  - weight: 1
    onlineMinutes: [60, 180]
    offlineMinutes: [60, 240]
    stages: [nether]
