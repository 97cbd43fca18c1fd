laws:
  score: {at_least: 0}

examples:
  Tiles that do not fit fall to the floor, and the rest of the pile goes to the centre:
    position: {piles: {2nd: [red, red, red, blue]}}
    moves: [take red 2nd 2nd]
    expect: {lines: {1st: {2nd: [red, red]}}, floors: [1, 0], piles: {1st: [blue]}}

  A full line puts a tile on the wall as the round ends:
    position: {piles: [[], [blue], [], [], [], []]}
    moves: [take blue 2nd 1st]
    expect: {score: [1, 0], round: 2}
