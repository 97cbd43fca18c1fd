title: What is each tile and card of Wards worth?
game: wards
players: 5
games: 1000
impact: {games: 12000}
