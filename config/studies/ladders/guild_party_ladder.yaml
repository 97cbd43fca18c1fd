title: How much does skill count in Guild Party?
game: guild_party
players: 2
seed: 2001
games: 400
keep_events: 20
# The difficulty at which two standard bots lose about half their games.
rules: {difficulty: 5}
lineups:
  standard: [standard]
  random: [random]
  novice: [novice]
  learned: [learned]
  expert: {bots: [expert], games: 100}
  # No simple change of style should do better than standard.
  rusher: [rusher]
  investor: [investor]
  culler: [culler]
  trophy_hunter: [trophy_hunter]
