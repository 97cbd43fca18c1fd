# Worked examples and laws for Oranges and Lemons. `evenhand check oranges_and_lemons` plays them.
# Each example fixes the spots and switches that it relies on.

laws:
  gold: {at_least: 0}
  lemons: {at_least: 0}
  bricks: {at_least: 0}
  pancakes: {at_least: 0}
  pans: {at_least: 0}
  shares: {at_least: 0}
  workers: {at_least: starting_workers}
  share price: {at_least: lowest_share_price, at_most: highest_share_price}
  cargoes: {at_most: cargo_display, lie_in: [cargo stack, cargoes, cargoes gone]}
  ships: {lie_in: [ships in the bag, docks, ships set aside, ships]}
  vote_tiles: {lie_in: [vote stack, drawn vote tiles, own vote tiles]}

players: 2
rules: {starting_gold: 10, starting_workers: 2, opening_order: snake}
edit:
  spots:
    "St Margaret's, 1": {least_players: 2, placement_cost: 0, offer: gain 4 gold}
    "St Peter's, 3": {least_players: 2, placement_cost: 0, offer: buy 3 pancakes for 5 gold}
    "Whitechapel, 2": {least_players: 2, placement_cost: 0, offer: place a bell of level 2}
    "Whitechapel, 1": {least_players: 2, placement_cost: 0, offer: place a bell of level 1}
    "St Paul's, 1": {least_players: 2, placement_cost: 3, offer: recruit a worker}

examples:
  With the St Peter's bell, 3 pancakes cost 3 gold:
    rules: {st_peters_bell: 2, hand_capacity: 3, storage: 3}
    position:
      bells: {St Peter's: {owner: 1st, level: 1}}
    moves:
      - 1st: place a worker on St Peter's 3 (buy 3 pancakes for 5 gold)
      - 2nd: [pass, pass]
      - 1st: [pass, buy 3 pancakes at St Peter's]
    expect:
      pancakes: {1st: 3}
      gold: {1st: 7}

  With the St Margaret's bell, the first archery spot pays 6:
    rules: {st_margarets_bell: 2}
    position:
      bells: {St Margaret's: {owner: 1st, level: 1}}
    moves:
      - 1st: place a worker on St Margaret's 1 (gain 4 gold)
      - 2nd: [pass, pass]
      - 1st: pass
    expect:
      gold: {1st: 16}

  A player whose bell is displaced from Aldgate moves it, and keeps the warehouse:
    rules: &aldgate
      {bell_price_1: 5, bell_price_2: 10, whitechapel_bell: 3,
       storage: 1, warehouse_size: 2, aldgate_bell: 1}
    position:
      bells: {St Anne's: {owner: 2nd, level: 1}}
    moves:
      - 1st: place a worker on Whitechapel 1 (place a bell of level 1)
      - 2nd: [place a worker on Whitechapel 2 (place a bell of level 2), pass]
      - 1st: [pass, place a level I bell at Aldgate]
      - expect: {players: {1st: {storage: 3}, 2nd: {storage: 1}}}
      - 2nd: place a level II bell at Aldgate
      - 1st: move the level I bell to Bow
    expect:
      bells: {Aldgate: {level: 2}, Bow: {level: 1}}
      players: {1st: {storage: 3}, 2nd: {storage: 3}}
      gold: [5, 0]

  A displaced bell that only Whitechapel can take pays its owner 3 gold:
    rules: *aldgate
    position:
      # Even five players have too few bells to fill the board, so the 3rd is given extra ones.
      bells:
        St Clement's: &taken {owner: 3rd, level: 1}
        St Margaret's: *taken
        St Giles: *taken
        St Martin's: *taken
        St Peter's: *taken
        St Katherine's: *taken
        St John's: *taken
        St Anne's: {owner: 2nd, level: 1}
        St Helen's: *taken
        Old Bailey: *taken
        Shoreditch: *taken
        Stepney: *taken
        St Paul's: *taken
        Bow: *taken
    players: 3
    moves:
      - 1st: place a worker on Whitechapel 1 (place a bell of level 1)
      - 2nd: place a worker on Whitechapel 2 (place a bell of level 2)
      - 3rd: [pass, pass]
      - 2nd: pass
      - 1st: [pass, place a level I bell at Aldgate]
      - 2nd: place a level II bell at Aldgate
      - expect: {gold: {1st: 5}, only_allowed: [bell Whitechapel]}
      - 1st: move the level I bell to Whitechapel
    expect:
      gold: {1st: 8}
      players: {1st: {storage: 3}}

  A player with 2 workers recruits for the placement cost and 2 goods:
    rules: {waiting_workers: 3, recruit_goods: 1, storage: 3}
    position:
      lemons: {1st: 2}
      bricks: {1st: 1}
    moves:
      - 1st: place a worker on St Paul's 1 (recruit a worker)
      - expect: {gold: {1st: 7}}
      - 2nd: [pass, pass]
      - 1st: [pass, recruit, pay 1 lemon, pay 1 brick]
    expect:
      round: 2
      workers: [3, 2]
      gold: {1st: 7}
      lemons: {1st: 1}
      bricks: {1st: 0}
