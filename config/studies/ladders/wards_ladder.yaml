title: How much does skill count in Wards?
game: wards
players: [2, 5]
seed: 2001
games: 1000
keep_events: 20
lineups:
  # One bot against a table of the next weaker.
  novice_v_random: {bots: [novice, random], games: 400}
  standard_v_novice: {bots: [standard, novice], games: 400}
  learned_v_standard: [learned, standard]
  expert_v_standard: {bots: [expert, standard], players: 2, games: 120}
  expert_v_full_table: {bots: [expert, standard], players: 5, games: 60}
  # No simple change of style should beat standard.
  homebody: {bots: [homebody, standard], players: 2}
  raider: {bots: [raider, standard], players: 2}
  planter: {bots: [planter, standard], players: 2}
  courtier: {bots: [courtier, standard], players: 2}
  never_keep: {bots: [{name: never_keep, never: [keep]}, standard], players: 2}
  never_hire: {bots: [{name: never_hire, never: [hire]}, standard], players: 2}
  never_move: {bots: [{name: never_move, never: [move]}, standard], players: 2}
  never_ability: {bots: [{name: never_ability, never: [ability]}, standard], players: 2}
  never_coin_move: {bots: [{name: never_coin_move, never: [coin_move]}, standard], players: 2}
  never_veto: {bots: [{name: never_veto, never: [veto]}, standard], players: 2}
  never_negotiate: {bots: [{name: never_negotiate, never: [negotiate]}, standard], players: 2}
  never_reward: {bots: [{name: never_reward, never: [reward]}, standard], players: 2}
  never_discard: {bots: [{name: never_discard, never: [discard]}, standard], players: 2}
  never_done: {bots: [{name: never_done, never: [done]}, standard], players: 2}
