laws:
  hands: {at_least: 3, at_most: 3}

examples:
  A card sends that many cubes to one area, and is replaced:
    position: {hands: {1st: [1, 2, 4]}, deck: {top: [3]}}
    moves: [send docks 4]
    expect: {cubes: {1st: {docks: 4}}, hands: {1st: [1, 2, 3]}, whose_turn: 2nd}

  After every fourth round a clear majority scores, and loses half its cubes:
    position:
      round: 4
      whose_turn: 2nd
      worth: {docks: 5, abbey: 7}
      cubes: {1st: {docks: 5, abbey: 2}}
      hands: {2nd: [2, 2, 2]}
    moves: [send abbey 2]
    expect: {score: [5, 0], cubes: {1st: {docks: 2, abbey: 2}}}
