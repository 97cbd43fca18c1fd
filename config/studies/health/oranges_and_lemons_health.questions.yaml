questions:
  - ask: Is any location neglected?
    metric: health_visits
    yes: low
    low: "{subject} gets {value} workers a game, against an aim of {reference}"
    high: "{subject} gets {value} workers a game, against an aim of {reference}"
    note: &calibrated The placeholders were calibrated for this, so it says nothing of the boxed game.
  - ask: Does one source of points decide too many games?
    metric: health_leading_route
    yes: high
    high: "{subject} leads in {value} of wins, against a limit of {reference}"
    low: "{subject} leads in {value} of wins, against a limit of {reference}"
    note: *calibrated
  - ask: Does nearly everyone buy a third loan or bell?
    metric: health_third_level
    yes: high
    high: "{value} of players buy the {subject}, against a limit of {reference}"
    low: "{value} of players buy the {subject}, against a limit of {reference}"
    note: *calibrated
  - ask: Do enough players upgrade their transport?
    metric: health_upgrades
    yes: high
    high: "{value} do, against an aim of {reference}"
    low: only {value} do, against an aim of {reference}
    note: *calibrated
  - ask: Do some reach the ship?
    metric: health_ships
    yes: high
    high: "{value} of players do"
    low: only {value} of players do
    note: *calibrated
