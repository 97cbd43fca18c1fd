laws:
  hands: {at_most: 8}

examples:
  Each keeps a card, and the hands pass on:
    position: {hands: [[pair, run], [flag, one]]}
    moves: [keep pair, keep flag]
    expect: {kept: [[pair], [flag]], hands: [[one], [run]]}

  A pair scores 5, and the most flags score 6:
    position: {hands: [[pair], [flag]], kept: [[pair, trio], [two]]}
    moves: [keep pair, keep flag]
    expect: {score: [5, 8], round: 2}
