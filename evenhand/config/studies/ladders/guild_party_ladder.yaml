title: How much does skill count in Guild Party?
game: guild_party
seed: 2001
games: 400
keep_events: 20
# The difficulties at which standard bots lose about half their games.
variants:
  two_players: {players: 2, rules: {difficulty: 6}}
  three_players: {players: 3, rules: {difficulty: 9}}
lineups:
  random: [random]
  novice: [novice]
  standard: [standard]
  expert: {bots: [expert], players: 2, games: 100}
  three_experts: {bots: [expert], players: 3, games: 40}
  # No simple change of style should do better than standard.
  rusher: {bots: [rusher], players: 2}
  investor: {bots: [investor], players: 2}
  culler: {bots: [culler], players: 2}
  trophy_hunter: {bots: [trophy_hunter], players: 2}
