laws:
  score: {at_least: 0}

examples:
  Kept dice stay, and the rest are rolled again:
    position: {dice: [2, 2, 2, 5, 6], next_rolls: [3, 3]}
    moves: [keep 2 2 2, write full house]
    expect: {score: {1st: 25}, whose_turn: 2nd}

  An upper half of 63 earns 35 more:
    position: {dice: [1, 2, 6, 6, 6], upper: {1st: 45}}
    moves: [write sixes]
    expect: {score: {1st: 53}}

  There is no fourth roll:
    position: {dice: [1, 1, 2, 3, 4]}
    moves: [keep 1 1, keep 1 1]
    expect: {not_allowed: keep}
