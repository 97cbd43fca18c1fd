title: How hard is each difficulty of Guild Party?
game: guild_party
players: [1, 2, 3]
seed: 1
games: 1800
precision: 0.035  # enough to tell two levels apart by the margin below
keep_events: 50
focus: {players: 2, lineup: standard}
margin: 0.05  # about half of an even step, if ten levels ran from never lost to always lost
variants:
  tracks, difficulty=1: {label: difficulty 1, rules: {difficulty_model: tracks, difficulty: 1}}
  tracks, difficulty=2: {label: difficulty 2, rules: {difficulty_model: tracks, difficulty: 2}}
  tracks, difficulty=3: {label: difficulty 3, rules: {difficulty_model: tracks, difficulty: 3}}
  tracks, difficulty=4: {label: difficulty 4, rules: {difficulty_model: tracks, difficulty: 4}}
  tracks, difficulty=5: {label: difficulty 5, rules: {difficulty_model: tracks, difficulty: 5}, keep_events: 1200}
  tracks, difficulty=6: {label: difficulty 6, rules: {difficulty_model: tracks, difficulty: 6}}
  tracks, difficulty=7: {label: difficulty 7, rules: {difficulty_model: tracks, difficulty: 7}}
  tracks, difficulty=8: {label: difficulty 8, rules: {difficulty_model: tracks, difficulty: 8}}
  tracks, difficulty=9: {label: difficulty 9, rules: {difficulty_model: tracks, difficulty: 9}}
  tracks, difficulty=10: {label: difficulty 10, rules: {difficulty_model: tracks, difficulty: 10}}
  start_row, difficulty=1: {label: a start on step 1, rules: {difficulty_model: start_row, difficulty: 1}, players: 2}
  start_row, difficulty=2: {label: a start on step 2, rules: {difficulty_model: start_row, difficulty: 2}, players: 2}
  start_row, difficulty=3: {label: a start on step 3, rules: {difficulty_model: start_row, difficulty: 3}, players: 2}
  start_row, difficulty=4: {label: a start on step 4, rules: {difficulty_model: start_row, difficulty: 4}, players: 2}
  start_row, difficulty=5: {label: a start on step 5, rules: {difficulty_model: start_row, difficulty: 5}, players: 2}
  start_row, difficulty=6: {label: a start on step 6, rules: {difficulty_model: start_row, difficulty: 6}, players: 2}
  start_row, difficulty=7: {label: a start on step 7, rules: {difficulty_model: start_row, difficulty: 7}, players: 2}
  start_row, difficulty=8: {label: a start on step 8, rules: {difficulty_model: start_row, difficulty: 8}, players: 2}
  start_row, difficulty=9: {label: a start on step 9, rules: {difficulty_model: start_row, difficulty: 9}, players: 2}
  start_row, difficulty=10: {label: a start on step 10, rules: {difficulty_model: start_row, difficulty: 10}, players: 2}
  no_chaos:
    label: level 5 without chaos
    like: tracks, difficulty=5
    rules: {chaos_steps: false}
    keep_events: 50
lineups:
  novice: {label: a new team, bots: [novice]}
  standard: {label: a practised team, bots: [standard]}
  # It is slow, so it plays only where it may find its level.
  expert:
    label: an expert team
    bots: [expert]
    players: 2
    games: 40
    variants: ["tracks, difficulty=7", "tracks, difficulty=8", "tracks, difficulty=9"]
robustness:
  variants: ["tracks, difficulty=4", "tracks, difficulty=5", "tracks, difficulty=6", "tracks, difficulty=7"]
  lineups: [standard]
  decks: 10
  games: 40
  skills: []  # the line-ups are the levels of skill
