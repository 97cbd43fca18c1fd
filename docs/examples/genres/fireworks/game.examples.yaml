laws:
  hints: {at_least: 0, at_most: 8}

examples:
  A card that is next in its colour scores for everyone:
    position: {hands: {1st: [R1, R2, G1, G2, B1]}}
    moves: [play 1st]
    expect: {heights: {R: 1}, score: {all: 1}, fuses: 3}

  The third wrong card loses the game:
    position: {hands: {1st: [R1, R2, G1, G2, B1]}, fuses: 1}
    moves: [play 2nd]
    expect: {winner: nobody}

  Nobody may discard while all the hints are there:
    expect: {not_allowed: discard}
