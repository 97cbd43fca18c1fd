title: How hard is each difficulty of Guild Party?
game: guild_party
players: [1, 2, 3]
seed: 1
games: 1800
keep_events: 80
margin: 0.05  # about half of an even step, if ten levels ran from never lost to always lost
variants:
  tracks: {rules: {difficulty_model: tracks}}
  start_row: {rules: {difficulty_model: start_row}}
sweep: {difficulty: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}
lineups:
  standard: [standard]
  novice: [novice]
  random: [random]
