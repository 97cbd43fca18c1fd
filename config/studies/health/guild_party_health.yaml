title: Do the ten levels of Guild Party run from easy to hard?
game: guild_party
games: 400
keep_events: 20
sweep: {difficulty: [5, 1, 2, 3, 4, 6, 7, 8, 9, 10]}  # the printed track is the baseline
lineups:
  standard: [standard]
  learned: {bots: [learned], games: 200}
impact: {games: 8000, players: [1, 2, 3]}
