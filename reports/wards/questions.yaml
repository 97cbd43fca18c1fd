contest:
  ask: Is Wards play fairer than Standard Play?
  rules: {layout: wards}
  than: {layout: standard}
  control:
    switches: [grid_columns, grid_rows, growth_rows, grid_growth_round]
    matched: on a grid as large as the wards
    unmatched: on our placeholder grid for Standard Play
words:
  Wards play: The expansion's layout, in which each player starts with a ward of their own.
  Standard Play: >-
    The layout without wards. The base game under both is our reconstruction, since the book covers
    only the expansion.

questions:
  - ask: Is there luck in the starting ward?
    metric: starting_ward_win_share
    name: Wins with the luckiest or unluckiest ward
    yes: either
    high: &owner whoever starts with {subject} wins {value}, against a fair {reference}
    low: *owner
    even: every ward is within {margin} of a fair share
    note: The cause may be a tile's diagram, or its reward and threshold.
    chart: {metric: starting_ward_win_share, draw: starting_wards, panels: [variant]}
  - ask: Does the shape of the ward matter?
    metric: win_by_ward_shape
    name: Wins with the best or worst shape of ward
    yes: either
    high: &shape a ward of {subject} wins {value}, against a fair {reference}
    low: *shape
    even: every shape is within {margin} of a fair share
    note: >-
      A pair is two tiles that share an edge. A diagram always comes with the same tile's reward, so
      this is only an association.

sections:
  - title: Closeness
    lead: >-
      Here each gap is a share of the winner's score, which falls whenever scores rise. So it does
      not show which layout is fairer. The topic Scores gives the same gaps in points.
    charts:
      - {metric: relative_margin, title: From first to second, axis: Share of the winner's score}
      - {metric: relative_spread, title: From first to last, axis: Share of the winner's score}
  - title: The leader, round by round
    lead: Tied leaders count as one of them picked at random.
    charts:
      - {metric: leader_wins_by_round, title: "Wins by the leader after each round",
         axis: Share of the wins}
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
      - metric: [winning_margin_vs_baseline, half_time_leader_wins_vs_baseline]
        title: What it does to the race
        caption: To the left, the variant makes it closer.
        axis: Change
        names: {winning_margin_vs_baseline: "Winning margin, in points",
                half_time_leader_wins_vs_baseline: "Wins of the half-time leader, in percentage points"}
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
