title: What is each Guild Master, quest and adventurer worth?
game: guild_party
players: 2
games: 1000
impact: {games: 12000}
