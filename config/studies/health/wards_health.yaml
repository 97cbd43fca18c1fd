title: Is every tile and card of Wards worth its place?
game: wards
games: 400
variants:
  wards: {rules: {layout: wards}}
  standard: {rules: {layout: standard}}
lineups:
  standard: [standard]
  learned: [learned]
impact: {games: 8000, players: [2, 3, 4, 5]}
