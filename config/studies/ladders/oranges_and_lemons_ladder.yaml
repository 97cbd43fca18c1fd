title: How much does skill count in Oranges and Lemons?
game: oranges_and_lemons
players: [2, 5]
seed: 2001
games: 600
keep_events: 20
lineups:
  # One bot against a table of the next weaker.
  novice_v_random: {bots: [novice, random], games: 400}
  standard_v_novice: {bots: [standard, novice], games: 400}
  learned_v_standard: [learned, standard]
  expert_v_standard: {bots: [expert, standard], players: 2, games: 80}
  expert_v_full_table: {bots: [expert, standard], players: 5, games: 40}
  # No simple change of style should beat standard.
  trader: {bots: [trader, standard], players: 2}
  banker: {bots: [banker, standard], players: 2}
  bell_ringer: {bots: [bell_ringer, standard], players: 2}
  shipper: {bots: [shipper, standard], players: 2}
  politician: {bots: [politician, standard], players: 2}
  never_place: {bots: [{name: never_place, never: [place]}, standard], players: 2}
  never_pass: {bots: [{name: never_pass, never: [pass]}, standard], players: 2}
  never_buy: {bots: [{name: never_buy, never: [buy]}, standard], players: 2}
  never_sell: {bots: [{name: never_sell, never: [sell]}, standard], players: 2}
  never_lend: {bots: [{name: never_lend, never: [lend]}, standard], players: 2}
  never_bell: {bots: [{name: never_bell, never: [bell]}, standard], players: 2}
  never_upgrade: {bots: [{name: never_upgrade, never: [upgrade]}, standard], players: 2}
  never_shares: {bots: [{name: never_shares, never: [shares]}, standard], players: 2}
  never_invest: {bots: [{name: never_invest, never: [invest]}, standard], players: 2}
  never_cargo: {bots: [{name: never_cargo, never: [cargo]}, standard], players: 2}
  never_recruit: {bots: [{name: never_recruit, never: [recruit]}, standard], players: 2}
  never_vote: {bots: [{name: never_vote, never: [vote]}, standard], players: 2}
  never_redirect: {bots: [{name: never_redirect, never: [redirect]}, standard], players: 2}
  never_discard: {bots: [{name: never_discard, never: [discard]}, standard], players: 2}
  never_done: {bots: [{name: never_done, never: [done]}, standard], players: 2}
