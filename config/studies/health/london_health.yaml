title: Does London play like London?
game: london
games: 600
margin: 0.01  # the limit on players who never run is itself only 3%
variants:
  summary: {rules: {preset: summary}}
  published: {rules: {preset: published}}
lineups:
  standard: [standard]
  learned: [learned]
  never_runs: [{bot: standard, name: never_runs, never: [run]}, standard]
impact: {games: 8000, players: [2, 3, 4], variants: [summary, published]}
