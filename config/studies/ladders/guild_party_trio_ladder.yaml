title: How much does skill count in Guild Party for three?
game: guild_party
players: 3
seed: 2001
games: 400
keep_events: 20
# The difficulty at which three standard bots lose about half their games.
rules: {difficulty: 3}
lineups:
  standard: [standard]
  random: [random]
  novice: [novice]
  learned: [learned]
  expert: {bots: [expert], games: 40}
