# Run this with `evenhand tune wards_even_seats`.
title: Head starts that even the five seats of Wards play
game: wards
players: 5
rules: {layout: wards}
games: 20000                # fresh deals, to confirm the winner
keep_events: 20
tune:
  trials: 30
  games: 3000
  ranges:
    starting_score:
      by_seat: [{from: 0, to: 4}, {from: 0, to: 4}, {from: 0, to: 4}, {from: 0, to: 4}, 0]
  targets:
    - {metric: seat_win_share, within: 0.015}
