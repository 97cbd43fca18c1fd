laws:
  cards: {lie_in: [deck, hands, trick, played]}

examples:
  A player must follow suit:
    position: {hands: [[AH, 7C], [7H, 7S]]}
    moves: [play AH]
    expect: {only_allowed: play 7H}

  The lowest trump beats an ace, and leads next:
    position: {hands: [[AH, 7C], [8C, 7S]]}
    moves: [play AH, play 7S]
    expect: {score: [0, 1], whose_turn: 2nd}
