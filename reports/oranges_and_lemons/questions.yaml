words:
  dead: A location or a spot is dead if it gets a worker in fewer than one game in four.

questions:
  - ask: Which locations fill up?
    metric: location_use
    name: Spots taken at the fullest location
    say: "{subject} is the fullest location, with {value} of its spots taken"
    note: A location with many spots seldom fills, even when it is wanted.
    chart: &use {metric: location_use, title: How full each location is, kind: bars, ranked: true,
                 axis: Share of its spots taken}
  - ask: Which locations fill up?
    metric: location_use
    name: Spots taken at the emptiest location
    pick: lowest
    say: "{subject} is the emptiest, with {value}"
    chart: *use
  - ask: Which locations fill up?
    metric: location_share
    name: Workers that go to the busiest location
    say: "{subject} is the busiest, with {value} of all the workers"
    chart: {metric: location_share, title: Where the workers go, kind: bars, ranked: true}
  - ask: Is any location dead?
    metric: location_visits
    name: Workers a game at the least visited location
    yes: low
    say: "{subject} gets {value} workers a game"
    even: each gets a worker in more than one game in four
    if_low:
      subject: Aldgate
      say: Make Aldgate's handcart cheaper.
      yaml: "sweep: {handcart_price: [3, 1, 0]}"
    chart: {metric: location_visits, title: Workers over a whole game, kind: bars, ranked: true}
  - ask: Does one route to points dominate?
    metric: winning_route
    name: Winners who owe most to the commonest route
    yes: high
    say: "{subject} is the winner's largest source in {value} of games"
    even: no source of points is the largest for most winners
    names: &routes
      {election: the election, transactions: the transaction marker, transport: a ship as transport,
       reward: point tokens, gold: leftover gold}
    if_high:
      subject: cargo
      say: Make bells a second route.
      yaml: "sweep: {bell_points_3: [12, 24, 36]}"
    note: Set-up, scoring and most prices are placeholders.
  - ask: Is any spot dead?
    metric: spot_visits
    name: Workers a game at the least visited spot
    yes: low
    say: "{subject} gets {value} workers a game"
    even: each gets a worker in more than one game in four
    note: Spots are numbered from the left, and some open only with more players.
  - ask: Does recruiting pay?
    metric: bot_win_share
    name: Wins of a player who may not recruit
    never: recruit
    yes: low
    say: a player who may not recruit wins {value}
    even: it makes little difference
  - ask: Does any bell go with winning?
    metric: bell_edge
    name: Extra wins of the best bell's owners
    yes: high
    high: owners of the bell at {subject} win {gap} over a fair share
    note: That is an association. Players who are ahead can afford more bells, and dearer ones.
  - ask: When does another worker go with a lead?
    metric: recruit_lead
    name: Lead of those who recruit, at its best
    pick: highest
    high: &ahead those who take {subject} finish {gap} ahead of those who have not yet
    low: &behind those who take {subject} finish {gap} behind those who have not yet
    names: &workers {"3": a 3rd worker, "4": a 4th worker, "5": a 5th worker, "6": a 6th worker}
    note: That is an association, since the better-off recruit sooner.
    chart: &recruits
      {metric: recruit_lead, title: "How far ahead they finish, by the round of recruiting",
       kind: dots, rows: step, panels: [subject], names: *workers, fewest_games: 20}
  - ask: When does another worker go with a lead?
    metric: recruit_lead
    name: Lead of those who recruit, at its worst
    pick: lowest
    high: *ahead
    low: *behind
    names: *workers
    chart: *recruits

sections:
  - title: The locations, round by round
    lead: >-
      A location is fought over if it fills up, and if those who place first hurry to it. The rows
      are in the order of acting. Set-up, scoring and the prices that the book leaves out are
      placeholders, and they shape where workers go.
    charts:
      - metric: location_use_by_round
        title: How full each location is
        kind: heat
        axis: Share of its spots filled
        order: &locations
          [St Clement's, St Margaret's, St Giles, St Martin's, St Peter's, Whitechapel,
           St Katherine's, St John's, St Anne's, Aldgate, St Helen's, Old Bailey, Shoreditch,
           Stepney, St Paul's, Bow]
      - {metric: first_pick_by_round, title: Where a round's first worker goes, kind: heat,
         axis: Share of games, order: *locations}
  - title: The spots
    lead: A busy location can still have a spot that nobody wants.
    charts:
      - {metric: spot_use_by_position, title: How often each spot is taken, kind: heat,
         axis: Share of rounds, order: *locations}
      - {metric: decline_rate, title: Workers that come and do nothing, ranked: true}
  - title: The bells
    lead: >-
      A bell scores the same wherever it hangs, so only its power sets one location above another. An
      owner is anyone who had a bell at the location, however briefly.
    charts:
      - metric: bell_yield
        title: What each power yields
        axis: For one owner, each game
        caption: A power yields gold, unless its row names something else.
        ranked: true
        names:
          {St Clement's: "St Clement's, lemons", St Giles: "St Giles, bricks",
           St John's: "St John's, moves to orange", Aldgate: "Aldgate, warehouses",
           Old Bailey: "Old Bailey, extra ships", Stepney: "Stepney, cubes swapped",
           St Paul's: "St Paul's, redirects", Bow: "Bow, extra tiles",
           Transaction marker: "Transaction marker, points"}
      - {metric: bell_use, title: Where bells are hung, axis: Share of games, ranked: true}
  - title: More workers
    lead: A recruit costs gold, goods and an action, and has only the remaining rounds to repay them.
    charts:
      - {metric: recruits_by_round, title: When players recruit, axis: Share of players,
         names: *workers}
  - title: Seats and the opening order
    lead: >-
      Nothing is dealt to the players, so equal bots repeat a few openings, and a seat's share may
      come from their habits. Trust an edge only if it lasts in a second line-up whose bots open
      differently, such as one with a higher weight for whim.
    charts:
      - {metric: seat_win_share, title: "Share of the wins, in each line-up", every_lineup: true}
  - title: Routes to points
    lead: Shares and trade pay in gold, so they show only through what that gold buys.
    charts:
      - {metric: route_lead, title: Where winners make their lead, rows: word, kind: bars,
         ranked: true, names: *routes}
