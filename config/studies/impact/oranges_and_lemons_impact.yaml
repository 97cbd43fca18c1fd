title: What is each bell, ship and cargo worth?
game: oranges_and_lemons
players: 4
games: 1000
impact: {games: 12000}
