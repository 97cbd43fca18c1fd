questions:
  - ask: Do players run their cities often enough?
    metric: health_runs
    yes: high
    high: a player runs {value} times, against an aim of {reference}
    low: a player runs only {value} times, against an aim of {reference}
    note: &calibrated The placeholders were calibrated for this, so it says nothing of the boxed game.
  - ask: Do they buy enough land?
    metric: health_boroughs
    yes: high
    high: a player buys {value} boroughs, against an aim of {reference}
    low: a player buys only {value} boroughs, against an aim of {reference}
    note: *calibrated
  - ask: Is Draw 3 kept in its place?
    metric: health_draw_three
    yes: low
    low: it takes {value} of turns, against a limit of {reference}
    high: it takes {value} of turns, against a limit of {reference}
    note: *calibrated
  - ask: Does nearly everyone run their city?
    metric: health_never_runs
    yes: low
    low: "{value} of players never do, against a limit of {reference}"
    high: "{value} of players never do, against a limit of {reference}"
    note: *calibrated
  - ask: Must a player run their city to win?
    metric: bot_win_share
    never: run
    yes: low
    low: one who only borrows, builds and buys wins {value}, against a fair {reference}
    high: one who only borrows, builds and buys wins {value}, against a fair {reference}
    even: one who only borrows, builds and buys does as well as any
    note: *calibrated
