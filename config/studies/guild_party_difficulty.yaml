title: How hard is each difficulty of Guild Party?
game: guild_party
players: [1, 2, 3]
seed: 1
games: 1800
precision: 0.025
keep_events: 50
margin: 0.05  # about half of an even step, if ten levels ran from never lost to always lost
variants:
  tracks, difficulty=1: {rules: {difficulty_model: tracks, difficulty: 1}}
  tracks, difficulty=2: {rules: {difficulty_model: tracks, difficulty: 2}}
  tracks, difficulty=3: {rules: {difficulty_model: tracks, difficulty: 3}}
  tracks, difficulty=4: {rules: {difficulty_model: tracks, difficulty: 4}}
  tracks, difficulty=5: {rules: {difficulty_model: tracks, difficulty: 5}, keep_events: 1200}
  tracks, difficulty=6: {rules: {difficulty_model: tracks, difficulty: 6}}
  tracks, difficulty=7: {rules: {difficulty_model: tracks, difficulty: 7}}
  tracks, difficulty=8: {rules: {difficulty_model: tracks, difficulty: 8}}
  tracks, difficulty=9: {rules: {difficulty_model: tracks, difficulty: 9}}
  tracks, difficulty=10: {rules: {difficulty_model: tracks, difficulty: 10}}
  start_row, difficulty=1: {rules: {difficulty_model: start_row, difficulty: 1}}
  start_row, difficulty=2: {rules: {difficulty_model: start_row, difficulty: 2}}
  start_row, difficulty=3: {rules: {difficulty_model: start_row, difficulty: 3}}
  start_row, difficulty=4: {rules: {difficulty_model: start_row, difficulty: 4}}
  start_row, difficulty=5: {rules: {difficulty_model: start_row, difficulty: 5}}
  start_row, difficulty=6: {rules: {difficulty_model: start_row, difficulty: 6}}
  start_row, difficulty=7: {rules: {difficulty_model: start_row, difficulty: 7}}
  start_row, difficulty=8: {rules: {difficulty_model: start_row, difficulty: 8}}
  start_row, difficulty=9: {rules: {difficulty_model: start_row, difficulty: 9}}
  start_row, difficulty=10: {rules: {difficulty_model: start_row, difficulty: 10}}
  no_chaos: {rules: {difficulty_model: tracks, difficulty: 5, chaos_steps: false}}
lineups:
  standard: [standard]
  novice: [novice]
  random: [random]
robustness:
  variants: ["tracks, difficulty=4", "tracks, difficulty=5", "tracks, difficulty=6", "tracks, difficulty=7"]
  lineups: [standard]
  decks: 10
  games: 40
  skills: []  # the line-ups are the levels of skill
