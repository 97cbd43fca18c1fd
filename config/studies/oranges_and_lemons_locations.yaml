title: Where do the workers go in Oranges and Lemons?
game: oranges_and_lemons
players: [2, 3, 4, 5]
seed: 1
games: 900
keep_events: 400
focus: {players: 5, measures: [location_use, location_share]}
lineups:
  equals: [standard]
  # Nothing is dealt, so the seats' shares hang on the openings. These bots vary theirs more.
  varied_openings:
    label: more varied openings
    bots: [{bot: standard, name: whimsical, weights: {whim: 0.2}}]
  archetypes:
    label: five styles of play
    bots: [trader, banker, bell_ringer, shipper, politician]
    players: 5
    games: 600
  one_never_recruits:
    label: one player who never recruits
    bots: [{bot: standard, name: never_recruits, never: [recruit]}, standard]
    players: 5
    games: 400
robustness:
  lineups: [equals]
  decks: 10
  games: 50
