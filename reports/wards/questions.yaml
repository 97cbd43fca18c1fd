contest:
  ask: Is Wards play fairer than Standard Play?
  rules: {layout: wards}
  than: {layout: standard}
  control:
    switches: [grid_columns, grid_rows, growth_rows, grid_growth_round]
    matched: against the grid that the study sizes to match
    unmatched: on the grid that we guess for Standard Play
words:
  Wards play: The expansion's layout, in which each player starts with a ward of their own.
  Standard Play: >-
    The layout without wards. The base game under both is our reconstruction, since the book covers
    only the expansion.
# The margin is in points. As a share of the score, free points for all would narrow it.
compare:
  - {metric: winning_margin, name: the winning margin, fairer: less,
     more: "finishes are {gap} wider", less: "finishes are {gap} closer"}
  - {metric: leader_wins, name: runaway leaders, fairer: less,
     more: "the early leader's wins rise by {gap}", less: "the early leader's wins fall by {gap}"}

questions:
  - ask: Is there luck in the starting ward?
    metric: starting_ward_win_share
    yes: either
    high: &owner whoever starts with {subject} wins {value}, against a fair {reference}
    low: *owner
    even: every ward is within {margin} of a fair share
    note: The cause may be a tile's diagram, or its reward and threshold.
    chart: {metric: starting_ward_win_share, draw: starting_wards, panels: [variant]}
  - ask: How often does the early leader win?
    metric: leader_wins
    say: The leader after round 6 wins {value} of games
    chart: {metric: leader_wins_by_round, title: "Wins by the leader, round by round",
            axis: Share of the wins}
  - ask: Does the shape of the ward matter?
    metric: win_by_ward_shape
    yes: either
    high: &shape a ward of {subject} wins {value}, against a fair {reference}
    low: *shape
    even: every shape is within {margin} of a fair share
    note: >-
      A pair is two tiles that share an edge. A diagram always comes with the same tile's reward, so
      this is only an association.
  - ask: Does a seat have an edge?
    metric: seat_win_share
    yes: either
    high: &edge the {subject} wins {value}, against a fair {reference}
    low: *edge
    even: every seat is within {margin} of fair
    if_high: &order
      say: Try the other order of play, which may even the seats.
      yaml: "sweep: {turn_order: [leader_first, leader_last]}"
    if_low: *order

sections:
  - title: Closeness
    lead: >-
      Here each gap is a share of the winner's score, which falls whenever scores rise. So it does
      not show which layout is fairer. The topic Scores gives the same gaps in points.
    charts:
      - {metric: relative_margin, title: From first to second, axis: Share of the winner's score}
      - {metric: relative_spread, title: From first to last, axis: Share of the winner's score}
  - title: The starting ward
    lead: A placeholder tile says nothing about the published one of that name.
    charts:
      - {metric: win_by_ward_threshold, title: "Wins, by the Ward tile's threshold", rows: word}
  - title: Votes
    lead: How much of the board is won, and how much is fought over. Plantations are left out.
    charts:
      - {metric: tiles_resolved, axis: Tiles a game}
      - {metric: contested_votes, axis: Share of votes}
      - {metric: deadlocked_votes, axis: Share of votes}
      - {metric: jump_rate, title: Games that skip to the neutral wards, axis: Share of games}
      - metric: votes_by_outcome
        title: What decides a vote
        rows: word
        ranked: true
        names: {majority: most pawns, adjacent_masters: "tie, won by adjacent Masters",
                home_tie: "tie, won by the ward's owner", tie: deadlock}
  - title: Each variant against the first
    lead: >-
      Rules act on each other, so the rows do not add up to the gap between the layouts. Cards and
      rewards that serve a rule stay in play without it, and are worth less.
    charts:
      - metric: [winning_margin_vs_baseline, leader_wins_vs_baseline]
        title: What it does to fairness
        caption: To the left, the variant is the fairer.
        axis: Change
        names: {winning_margin_vs_baseline: "Winning margin, in points",
                leader_wins_vs_baseline: "Wins by the early leader, in percentage points"}
        rows: variant
        colour: none
        panels: [metric]
        largest_table: true
      - metric: [score_vs_baseline, tiles_resolved_vs_baseline, contested_votes_vs_baseline]
        title: What it does to play
        caption: The dashed line is no change.
        axis: Change
        names: {score_vs_baseline: "A player's score, in points",
                tiles_resolved_vs_baseline: Tiles resolved in a game,
                contested_votes_vs_baseline: "Contested votes, in percentage points"}
        rows: variant
        colour: none
        panels: [metric]
        largest_table: true
