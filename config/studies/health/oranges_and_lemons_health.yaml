title: Is all of Oranges and Lemons in use?
game: oranges_and_lemons
games: 400
lineups:
  standard: [standard]
  learned: [learned]
impact: {games: 8000, players: [2, 3, 4, 5]}
