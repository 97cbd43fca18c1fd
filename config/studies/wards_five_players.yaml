title: Is Wards play fairer for five?
game: wards
players: [4, 5]
seed: 1
games: 4000
focus: {players: 5}
variants:
  wards: {label: Wards play, rules: {layout: wards}}
  standard: {label: Standard Play, rules: {layout: standard}}
  # The grid's rate of growth is our guess. This one has as many tiles as the wards, as soon.
  matched_standard:
    label: Standard Play on a larger grid
    like: standard
    rules:
      grid_rows: {by_players: {4: 5, 5: 6}}
      growth_rows: {by_players: {4: 5, 5: 6}}
      grid_growth_round: 6
  # Wards play with one rule off.
  no_reach_limit: {rules: {limited_reach: false}, players: 5, games: 500}
  no_home_ties: {rules: {home_wins_ties: false}, players: 5, games: 500}
  single_adjacency: {rules: {adjacent_master_points: 1}, players: 5, games: 500}
  no_golden_beadle: {rules: {golden_beadle: false}, players: 5, games: 500}
  no_neutral_wards: {rules: {neutral_ward_round: 0}, players: 5, games: 500}
  no_starting_pawn: {rules: {ward_pawns: 0}, players: 5, games: 500}
  one_plantation: {rules: {plantations: 1}, players: 5, games: 500}
  eight_neutral_pawns: {rules: {neutral_pawns: 8}, players: 5, games: 500}
  forced_votes: {rules: {threshold_reduction: 20}, players: 5, games: 500}
  specials_apart: {rules: {specials_are_guilds: false}, players: 5, games: 500}
  no_suit_slots: {rules: {suit_slots: false}, players: 5, games: 500}
  no_coin_tokens: {rules: {coin_tokens: false}, players: 5, games: 500}
  no_veto_tokens: {rules: {veto_tokens: false}, players: 5, games: 500}
  no_coin_moves: {rules: {coin_moves: false}, players: 5, games: 500}
robustness:
  variants: [wards, standard, matched_standard]
  players: 5
  decks: 10
  games: 150
