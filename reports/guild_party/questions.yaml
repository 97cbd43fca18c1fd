words:
  tracks: >-
    One reading of the book's difficulty. Each level has its own spawn track, and 5 is the printed
    one.
  start_row: The other reading. The level is the step of the printed track on which the game starts.

questions:
  - ask: How hard is it?
    metric: loss_rate
    note: >-
      The rulebook does not say what a difficulty changes. Level 5 is the printed spawn track, and the
      other nine are placeholders.
  - ask: Is our version as hard at every player count?
    metric: loss_by_players
    name: What one more player adds to the losses
    yes: even
    high: losses are {gap} higher than with {against}
    low: losses are {gap} lower than with {against}
    even: one more player moves losses by {margin} at most
    note: We calibrated the start for each count, so this does not test the book's claim.
    chart: {metric: loss_by_players, title: What one more player does to the losses, rows: variant,
            colour: none}
  - ask: How are games lost?
    metric: overrun_share
    name: Losses that come from too many quests
    high: "mostly by too many quests, which bring {value} of losses, or over {reference}"
    low: "mostly by running out of track: too many quests bring {value} of losses, or under {reference}"
    even: as often by too many quests as by running out of track
  - ask: Do steps 11 and 12 matter?
    metric: loss_by_chaos_steps
    name: What leaving them out adds to the losses
    yes: either
    high: without them, losses are {gap} higher
    low: without them, losses are {gap} lower
    even: they move losses by {margin} at most
  - ask: Does a Guild Master stand out?
    metric: master_wins_contrast
    name: Extra wins with the Guild Master furthest from average
    yes: either
    high: teams with {subject} win {gap} more than the average
    low: teams with {subject} win {gap} less than the average
    note: A player's first Guild Master is dealt at random, so a clear gap is its doing.
  - ask: Does a quest stand out?
    metric: quest_edge
    name: Extra completions of the quest furthest from its kind
    yes: either
    high: "{subject} is completed {gap} more often than others of its rarity"
    low: "{subject} is completed {gap} less often than others of its rarity"
    note: A quest may be left because it is hard, or because it pays little.

sections:
  - title: How and when games are lost
    lead: >-
      A team is overrun when a spawn brings the quests in play to the limit. It times out if it lasts
      to the end of the track without clearing the board.
    charts:
      - {metric: survival, axis: Not yet lost, every_lineup: true, like: won_by_round, colour: lineup}
      - {metric: won_by_round, title: When games are won, axis: Won so far, every_lineup: true,
         like: won_by_round, colour: lineup}
      - metric: killing_step
        title: The step that kills
        kind: heat
        rows: variant
        axis: Share of all games
        caption: >-
          On the printed track, step 8 doubles the commons, step 9 adds a rare for each legendary,
          and step 13 loses the game outright.
  - title: Quests in play
    lead: >-
      The board after each round's spawn. Late rounds count only the games that last so long, so a
      line can fall because the worst games have ended.
    charts:
      - {metric: board_by_result, title: In games won and games lost, colour: word, like: won_by_round}
      - {metric: board_by_rarity, title: By rarity, colour: word, like: won_by_round}
  - title: Steps 11 and 12
    lead: >-
      As printed, they swap commons for rares, and then rares for legendaries. That makes the board
      harder and no larger, so they never overrun a team themselves.
    charts:
      - {metric: chaos_reach, title: Games that reach step 11, axis: Share of games, colour: none}
      - {metric: chaos_replaced, title: Quests replaced, rows: step, like: won_by_round, kind: bars,
         fewest_games: 5}
      - {metric: chaos_recovery, title: Games still won, rows: step, like: won_by_round, kind: bars,
         fewest_games: 5}
  - title: Guild Masters and actions
    lead: These come from the games whose events were kept.
    charts:
      - {metric: master_exp_contrast, title: "Guild Masters, by early experience", ranked: true,
         like: won_by_round}
      - {metric: turn_share, title: The six actions, rows: word, every_lineup: true, like: won_by_round}
