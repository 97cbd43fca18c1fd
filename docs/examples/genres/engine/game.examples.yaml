laws:
  gems: {at_least: 0}
  market: {at_most: 8}

edit:
  cards:
    Ruby mine 5: {gives: ruby, points: 1, ruby: 0, jade: 4, pearl: 0, onyx: 0}

examples:
  Each mine takes a gem off the price:
    position: {market: [Ruby mine 5], gems: {1st: {jade: 3}}, mines: {1st: {jade: 1}}}
    moves: [buy Ruby mine 5]
    expect: {gems: {1st: {jade: 0}}, mines: {1st: {ruby: 1}}, score: {1st: 1}}

  A player who is one gem short cannot buy:
    position: {market: [Ruby mine 5], gems: {1st: {jade: 3}}}
    expect: {not_allowed: buy}
