laws:
  hands: {at_most: 6}

examples:
  A row costs 15 to begin, and takes only higher cards:
    position: {hands: [[R2, R4, R9], [G1]], deck: {top: [B1, B2]}}
    moves: [lay R4, discard G1]
    expect: {score: {1st: -11}, allowed: lay R9, not_allowed: lay R2}
