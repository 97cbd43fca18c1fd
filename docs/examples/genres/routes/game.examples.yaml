laws:
  trains: {at_least: 0, at_most: 22}

examples:
  A route takes its length in cards and trains:
    position: {hands: {1st: [red, red, blue]}}
    moves: [claim red 1st]
    expect: {hands: {1st: [blue]}, trains: {1st: 20}, score: {1st: 2}, whose_turn: 2nd}

  A player who has drawn a card must draw a second:
    position: {hands: {1st: [red, red]}}
    moves: [draw]
    expect: {not_allowed: claim, whose_turn: 1st}
