title: Which cards of Market Town are out of line?
game: market_town.py
players: 2
games: 400
lineups:
  equals: [standard]
  yardstick: [standard, money.py]
impact: true
