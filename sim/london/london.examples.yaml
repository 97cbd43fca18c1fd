# Worked examples and laws for London. `evenhand check london` plays them.
# Each example fixes the cards and switches that it relies on.

laws:
  money: {at_least: 0}
  poverty: {at_least: 0}
  loans: {at_least: 0}
  top row: {at_most: board_row}
  bottom row: {at_most: board_row}
  city_cards: {lie_in: [city deck, hand, stacks, covered, top row, bottom row, out of the game, building]}
  boroughs: {lie_in: [borough deck, land for sale, boroughs]}

edit:
  city_cards:
    Coffee House: &plain
      {count: 12, colour: brown, kind: building, cost: 0, activation_cost: none,
       effect: gain 3 money, flips: no, prestige: 0, ongoing: none}
    Vintners: {<<: *plain, count: 3}
    Shops: {<<: *plain, count: 3}
    Brewery: {<<: *plain, count: 1}

examples:
  Four stacks, a loan and two cards in hand bring 3 poverty under the summary:
    rules: {preset: summary}
    position: &eight_cards_and_a_loan
      loans: {1st: 1}
      hand:
        1st: [Coffee House, Coffee House, Coffee House, Coffee House,
              Coffee House, Coffee House, Coffee House, Coffee House]
    moves: &build_four_and_run
      - 1st: [draw from the deck, develop]
      - repeat: [discard Coffee House, build Coffee House on a new stack]
        until: {stacks: {1st: {count: 4}}}
      - 1st: stop building
      - 2nd: [draw from the deck, run, finish the run]
      - 1st: [draw from the deck, run, finish the run]
    expect:
      hand: {1st: {count: 2}}
      poverty: {1st: 3}

  The same run brings 7 poverty under the published rules:
    rules: {preset: published}
    position: *eight_cards_and_a_loan
    moves: *build_four_and_run
    expect:
      hand: {1st: {count: 2}}
      poverty: {1st: 7}

  Final poverty of 3, 5 and 12 costs 2, 7 and 19:
    players: 3
    rules: {preset: summary}
    position: &last_round
      poverty: [3, 5, 12]
      hand: {all: []}
      city deck: [Coffee House, Coffee House, Coffee House, Coffee House, Coffee House, Coffee House,
                  Coffee House, Coffee House, Coffee House, Coffee House, Coffee House, Coffee House]
    moves: &draw_the_deck
      - repeat: [draw from the deck, draw three]
        until: {game_over: yes}
    expect:
      ending: deck
      score: [-2, -7, -19]

  With relative poverty it falls to 0, 2 and 9, and costs 0, 1 and 15:
    players: 3
    rules: {preset: summary, relative_poverty: true}
    position: *last_round
    moves: *draw_the_deck
    expect:
      poverty: [0, 2, 9]
      score: [0, -1, -15]

  A discard to a full board pushes the bottom row out of the game:
    players: 2
    rules: {hand_limit: 1, board_row: 3}
    position:
      hand: {1st: [Vintners, Vintners, Vintners, Shops, Shops, Shops, Brewery]}
    moves:
      - 1st: [draw from the deck, run, finish the run]
      - 1st: [discard Vintners, discard Vintners, discard Vintners]
      - 1st: [discard Shops, discard Shops, discard Shops]
      - expect:
          top row: [Vintners, Vintners, Vintners]
          bottom row: [Shops, Shops, Shops]
      - 1st: discard Brewery
    expect:
      top row: [Brewery]
      bottom row: [Vintners, Vintners, Vintners]
      out of the game: [Shops, Shops, Shops]
