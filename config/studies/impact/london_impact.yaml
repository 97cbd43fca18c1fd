title: What is each card and borough of London worth?
game: london
players: 4
games: 1000
impact: {games: 36000}
