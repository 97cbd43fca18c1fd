title: How does poverty shape a game of London?
game: london
players: [2, 3, 4]
seed: 1
games: 1800
variants:
  summary: {rules: {preset: summary}}
  published: {rules: {preset: published}}
lineups:
  equals: [standard]
  one_thrifty: [{bot: standard, name: thrifty, never: [loan]}, standard]
  archetypes: [builder, landlord, borrower, reformer]
