laws:
  mana: {at_least: 0, at_most: 8}
  boards: {at_most: 5}

edit:
  cards:
    Imp: {cost: 1, attack: 1, haste: yes, draws: 0}
    Wolf: {cost: 2, haste: no, draws: 0}

examples:
  A creature with haste attacks at once:
    position: {hands: {1st: [Imp, Wolf]}, life: {2nd: 1}}
    moves:
      - expect: {only_allowed: [play Imp, end]}
      - play Imp
      - attack Imp 1st face
    expect: {winner: 1st}

  Any other creature waits a turn:
    position: {hands: {1st: [Wolf]}, mana: {1st: 2}}
    moves: [play Wolf]
    expect: {mana: {1st: 0}, not_allowed: attack}
