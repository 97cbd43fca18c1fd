# Worked examples and laws for Guilds of London. `evenhand check wards` plays them.
# Each example fixes the tiles, cards and switches that it relies on. A position cannot lay tiles,
# so most use the board of one deal, which changes if a tile is added, dropped or renumbered.

laws:
  coins: {at_least: 0}
  vetoes: {at_least: 0}
  masters: {at_least: 0, at_most: pawns}
  supplies: {at_least: 0}
  guildhall: {at_least: 0}
  neutral pool: {at_least: 0, at_most: neutral_pawns}
  action cards: {lie_in: [deck, hand, played, discards]}
  mayoral cards: {lie_in: [mayoral deck, mayoral cards, mayoral cards to choose from, mayoral discards]}

rules: {mayoral_dealt: 0, turn_draw: 0, pass_draw: 0}
edit:
  tiles:
    # Every ward is a row of four, which begins with its Ward tile.
    Aldgate: &row {diagram: WXXX, threshold: 4}
    Bassishaw: *row
    Billingsgate: *row
    Bishopsgate: *row
    Bread Street: *row
    Candlewick: *row
    Castle Baynard: *row
    Cheap: *row
    Cornhill: *row
    Cripplegate: *row
    Dowgate: *row
    Farringdon: *row
    Portsoken: *row
    Queenhithe: *row
    Grocers: &plain {suits: food, threshold: 4, reward: gain 5 points}
    Cordwainers: *plain
  action_cards:
    Wherry: {count: 6, cost: 0, ability: move 1 pawn to any suit}
    Assay: {count: 2, cost: 0, ability: resolve a tile}

examples:
  Five players start with 5 wards, 2 Plantations, 10 neutral pawns and 11 pawns in each supply:
    players: 5
    rules: {layout: wards}
    edit:
      plantations:
        "Somers Isles, A": drop
        "Somers Isles, B": drop
        "Ulster, B": drop
        "Virginia, B": drop
    expect:
      plantations: {Ulster A: [0, 0, 0, 0, 0], Virginia A: [0, 0, 0, 0, 0]}
      tiles: {count: 20}
      neutral pool: 10
      supplies: {all: 11}
      neutral wards to come: {count: 5}

  Five wards become ten after round 6, and a player then reaches no rival's ward:
    players: 5
    rules: {layout: wards}
    deal: 1
    position:
      hand: {1st: [Wherry, Wherry]}
    moves:
      # By seat, the wards are Bread Street, Dowgate, Portsoken, Queenhithe and Billingsgate.
      - expect: {tiles: {count: 20, has: [Bread Street, Dowgate, Portsoken, Queenhithe, Billingsgate]}}
      - 1st: ability Wherry
      - expect:
          allowed: [reward Billingsgate, reward Bread Street, reward Dowgate]
          not_allowed: [reward Portsoken, reward Queenhithe]
      - {repeat: done, until: {round: 6}}
      - expect: {tiles: {count: 20}}
      - {repeat: done, until: {round: 7}}
      - 1st: ability Wherry
    expect:
      # The neutral wards go round the table in this order, from the 1st seat's left.
      tiles: {count: 40, has: [Farringdon, Candlewick, Cheap, Castle Baynard, Bishopsgate]}
      allowed: [reward Bishopsgate, reward Bread Street, reward Farringdon]
      not_allowed: [reward Dowgate, reward Portsoken, reward Queenhithe, reward Billingsgate,
                    reward Candlewick, reward Cheap, reward Castle Baynard]

  A ward's owner wins a tie there, though the rival has two Masters beside the tile:
    players: 5
    rules: {layout: wards}
    deal: 1
    edit:
      # Whichever token lies on the tile, second place scores 2.
      reward_tokens:
        Alms: &two_points {reward: gain 2 points}
        Purse: *two_points
        Plate: *two_points
        Recruits: *two_points
        Gossip: *two_points
        Favour: *two_points
        Errand: *two_points
        Berth: *two_points
        Summons: *two_points
        Emigration: *two_points
        Safe Conduct: *two_points
        Freedom of the City: *two_points
        Newsletter: *two_points
        Gazette: *two_points
        Mayor's Nod: *two_points
        Mayor's Ear: *two_points
        Shilling: *two_points
        Black Ball: *two_points
    position:
      # The 1st seat's ward begins with Bread Street, Grocers and Fishmongers.
      mastered: {Bread Street: 2nd, Fishmongers: 2nd}
      pawns: {Grocers: [1, 1, 0, 0, 0]}
      beadles: [Grocers, Grocers]
    moves:
      - &finish_the_round {repeat: done, until: {round: 2}}
    expect:
      masters: [1, 2, 0, 0, 0]
      score: [5, 2, 0, 0, 0]

  The same tie in a neutral ward, with no Masters beside it, leaves the tile unresolved:
    players: 2
    rules: {layout: wards, resolve_every: 1}
    deal: 1
    position:
      pawns: {Cordwainers: [1, 1]}
      beadles: [Cordwainers, Cordwainers]
    moves:
      - *finish_the_round
      - expect: {masters: [0, 0], score: [0, 0], guildhall: [4, 4]}
      # The pawns are still there, so a Master on the next tile settles it a round later.
      - set: {mastered: {Plumbers: 2nd}}
      - {repeat: done, until: {masters: {2nd: 2}}}
    expect:
      masters: [0, 2]
      round: {at_most: 3}

  Three Masters in a row score 4 in Wards play:
    players: 5
    rules: {layout: wards, rounds: 12}
    deal: 1
    position:
      round: 12
      mastered: {Bread Street: 1st, Grocers: 1st, Fishmongers: 1st}
    moves: &finish_the_game
      - {repeat: done, until: {game_over: yes}}
    expect:
      score: [4, 0, 0, 0, 0]

  Three Masters in a row score 2 in Standard Play:
    players: 4
    rules: {layout: standard, rounds: 12}
    deal: 1
    position:
      round: 12
      mastered: {Bread Street: 1st, Dowgate: 1st, Pewterers: 1st}
    moves: *finish_the_game
    expect:
      score: [2, 0, 0, 0]

  A card that would resolve a tile of threshold 5 lets 2 pawns resolve it:
    players: 5
    rules: {layout: wards}
    deal: 1
    edit:
      tiles: {Grocers: {threshold: 5}}
    position:
      hand: {1st: [Assay]}
      pawns: {Grocers: [2, 0, 0, 0, 0]}
      beadles: [none, none]
    moves:
      - 1st: [ability Assay, reward Grocers]
      - expect: {masters: {1st: 0}}
      - *finish_the_round
    expect:
      masters: {1st: 1}
      score: {1st: 5}
