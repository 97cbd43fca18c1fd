players: 3

laws:
  chips: {at_least: 0, lie_in: [chips, pot]}

examples:
  Whoever takes a card takes the chips on it:
    position: {card: 20}
    moves: [refuse, refuse, take]
    expect: {chips: [10, 10, 13], score: {3rd: 20}, whose_turn: 3rd}

  A run counts only its lowest card:
    position: {card: 19, taken: {1st: [20, 21]}, score: {1st: 20}}
    moves: [take]
    expect: {score: {1st: 19}}

  A player with no chips must take the card:
    position: {chips: {1st: 0}}
    expect: {only_allowed: take}
