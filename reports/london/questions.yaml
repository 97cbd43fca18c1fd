about: [preset]  # A study that only sets one rulebook against the other is about poverty.

questions:
  - ask: How much poverty builds up, and what does it cost?
    metric: closing_poverty
    name: Poverty when play stops
    say: a player ends on {value} poverty
    chart:
      metric: [poverty_curve_all_median, poverty_curve_all_p25, poverty_curve_all_p75,
               poverty_curve_all_p10, poverty_curve_all_p90]
      title: Poverty, round by round
      axis: Poverty held
      caption: >-
        The line is the median, with whiskers for its 95% interval. The darker band holds the middle
        half of players, and the lighter one eight in ten. Late rounds count only the games that last
        so long.
  - ask: How much poverty builds up, and what does it cost?
    metric: poverty_penalty
    name: Prestige lost to poverty
    say: poverty costs a player {value} prestige
    chart: {metric: poverty_penalty, title: The penalty at the end, axis: Prestige lost}
  - ask: Do winners hold less poverty?
    metric: closing_poverty_by_result_contrast
    name: Winners' poverty, less that of the rest
    subjects: [winners]
    yes: low
    low: they end with {gap} less than the rest
    high: they end with {gap} more than the rest
    even: winners and the rest end with much the same
    note: This is only a link, since players who are doing well can also afford relief.
    chart: {metric: closing_poverty_by_result_contrast, title: Winners' poverty less that of the rest,
            rows: variant}
  - ask: Do loans pay?
    metric: bot_win_share
    name: Wins of a player who never borrows
    never: loan
    yes: low
    low: &barred a player who never borrows wins {value}
    high: *barred
    say: *barred
    even: it makes little difference
  - ask: What brings most poverty?
    metric: poverty_gained
    name: Poverty from its largest source
    say: the largest source is {subject}, at {value} a player
    names: &sources
      {hand: cards in hand, borough: boroughs, card: city cards, final_hand: the final hand,
       relative: relative scoring}

compare:
  - {metric: loans_taken, name: Loans that a player takes, more: "a player takes {gap} more",
     less: "a player takes {gap} fewer"}

sections:
  - title: The poverty curves
    lead: Poverty comes when a player runs their city, and is charged for at the end.
    charts:
      - metric: [poverty_curve_median, poverty_curve_p25, poverty_curve_p75]
        title: Winners and the rest
        axis: Poverty held
        panels: [variant]
        caption: >-
          The line is the median, with whiskers for its 95% interval, and the band holds the middle
          half of players.
      - {metric: poverty_curve_by_bot, title: By way of playing, axis: Poverty held,
         every_lineup: true, largest_table: true, panels: [variant]}
      - {metric: poverty_removed, title: What removes poverty, rows: word, ranked: true, names: *sources}
  - title: Poverty and winning
    lead: This is only a link, since players who are doing well can also afford relief.
    charts:
      - {metric: win_by_poverty, title: "The chance to win, by poverty held", axis: Share of the wins,
         fewest_games: 20}
  - title: Loans
    lead: >-
      Players borrow when a chance is good or when they are short, so borrowers' results do not show
      what a loan is worth. A bot that may never borrow does: give a line-up one with never: [loan].
    charts:
      - {metric: loans_taken, axis: "Loans a player, each game"}
      - {metric: win_by_loans, title: "Share of the wins, by loans taken", rows: word}
  - title: Cards and boroughs that winners hold
    lead: >-
      Dear things go to players who are ahead already, so these are leads to follow up, and no proof
      of strength. A placeholder says more about our made-up values than about the published game.
    charts:
      - {metric: card_edge, title: "Cards, by results", kind: standouts}
      - {metric: card_use, title: "Cards, by how often they are played", kind: standouts}
      - {metric: borough_edge, title: "Boroughs, by results", kind: standouts}
      - {metric: borough_use, title: "Boroughs, by how often they are bought", kind: standouts}
