title: How much does skill count in London?
game: london
players: [2, 4]
seed: 2001
games: 1000
keep_events: 20
lineups:
  # One bot against a table of the next weaker.
  novice_v_random: {bots: [novice, random], games: 400}
  standard_v_novice: {bots: [standard, novice], games: 400}
  learned_v_standard: [learned, standard]
  expert_v_standard: {bots: [expert, standard], players: 2, games: 160}
  expert_v_full_table: {bots: [expert, standard], players: 4, games: 60}
  # No simple change of style should beat standard.
  builder: {bots: [builder, standard], players: 2}
  landlord: {bots: [landlord, standard], players: 2}
  borrower: {bots: [borrower, standard], players: 2}
  reformer: {bots: [reformer, standard], players: 2}
  never_draw: {bots: [{name: never_draw, never: [draw]}, standard], players: 2}
  never_develop: {bots: [{name: never_develop, never: [develop]}, standard], players: 2}
  never_buy_land: {bots: [{name: never_buy_land, never: [buy_land]}, standard], players: 2}
  never_run: {bots: [{name: never_run, never: [run]}, standard], players: 2}
  never_draw_three: {bots: [{name: never_draw_three, never: [draw_three]}, standard], players: 2}
  never_build: {bots: [{name: never_build, never: [build]}, standard], players: 2}
  never_activate: {bots: [{name: never_activate, never: [activate]}, standard], players: 2}
  never_discard: {bots: [{name: never_discard, never: [discard]}, standard], players: 2}
  never_loan: {bots: [{name: never_loan, never: [loan]}, standard], players: 2}
  never_repay: {bots: [{name: never_repay, never: [repay]}, standard], players: 2}
  never_done: {bots: [{name: never_done, never: [done]}, standard], players: 2}
