title: How does poverty shape a game of London?
game: london
players: [2, 3, 4]
seed: 1
games: 1800
focus: {players: 4, measures: [closing_poverty, poverty_penalty]}
variants:
  summary: {label: the summary rules, rules: {preset: summary}}
  published: {label: the published rules, rules: {preset: published}}
lineups:
  equals: [standard]
  one_thrifty:
    label: one player who never borrows
    bots: [{bot: standard, name: thrifty, never: [loan]}, standard]
    games: 1200
    keep_events: 120
  archetypes: {label: four styles of play, bots: [builder, landlord, borrower, reformer], players: 4}
impact: {games: 48000}
robustness:
  lineups: [equals, one_thrifty]
  decks: 10
  games: 96
