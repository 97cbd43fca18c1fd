title: How much does skill count in Guild Party?
game: guild_party
players: [2, 3]
seed: 2001
games: 400
keep_events: 20
rules: {difficulty: 5}
lineups:
  random: [random]
  novice: [novice]
  standard: [standard]
  expert: {bots: [expert], games: 60}
  rusher: {bots: [rusher], players: 2}
  investor: {bots: [investor], players: 2}
  culler: {bots: [culler], players: 2}
  trophy_hunter: {bots: [trophy_hunter], players: 2}
