# Run this with `evenhand tune guild_party_even_levels`.
# Near the middle, one silver moves the loss rate by more than the tolerance, so a level there may
# have no setting that meets its target.
title: Ten Guild Party levels whose loss rates rise evenly
game: guild_party
players: 2
games: 1000
keep_events: 20
variants:
  level 1: {rules: {difficulty: 1}}
  level 2: {rules: {difficulty: 2}}
  level 3: {rules: {difficulty: 3}}
  level 4: {rules: {difficulty: 4}}
  level 5: {rules: {difficulty: 5}}
  level 6: {rules: {difficulty: 6}}
  level 7: {rules: {difficulty: 7}}
  level 8: {rules: {difficulty: 8}}
  level 9: {rules: {difficulty: 9}}
  level 10: {rules: {difficulty: 10}}
tune:
  separately: true          # each level gets its own values
  trials: 20
  games: 300
  ranges:
    starting_silver: {from: 0, to: 8}
    starting_hand: {from: 1, to: 9}
  targets:
    - {metric: loss_rate, variant: level 1, value: 0.05, within: 0.04}
    - {metric: loss_rate, variant: level 2, value: 0.15, within: 0.04}
    - {metric: loss_rate, variant: level 3, value: 0.25, within: 0.04}
    - {metric: loss_rate, variant: level 4, value: 0.35, within: 0.04}
    - {metric: loss_rate, variant: level 5, value: 0.45, within: 0.04}
    - {metric: loss_rate, variant: level 6, value: 0.55, within: 0.04}
    - {metric: loss_rate, variant: level 7, value: 0.65, within: 0.04}
    - {metric: loss_rate, variant: level 8, value: 0.75, within: 0.04}
    - {metric: loss_rate, variant: level 9, value: 0.85, within: 0.04}
    - {metric: loss_rate, variant: level 10, value: 0.95, within: 0.04}
