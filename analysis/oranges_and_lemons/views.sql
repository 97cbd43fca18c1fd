-- view: oranges_and_lemons_workers
-- meaning: Each worker that was placed or redirected in Oranges and Lemons.
-- column location: Where the worker went.
-- column position: The spot there, as in the table spots.
-- column pick: Its place in the round's order of placing, from 1. Null if it was redirected here.
-- column declined: Why it did not act, such as choice or no_gold. Null if it did not decline.
WITH arrivals AS (
  SELECT game_id, round, seat, item AS location, amount::INTEGER AS position,
    if(cause = 'place', row_number() OVER (PARTITION BY game_id, round ORDER BY seq), NULL) AS pick
  FROM events WHERE kind = 'spot'
), refusals AS (
  SELECT game_id, round, item AS location, amount::INTEGER AS position, cause AS declined
  FROM events WHERE kind = 'declined'
)
SELECT game_id, study, variant, players, lineup, round, seat, location, position,
  pick::INTEGER AS pick, declined
FROM arrivals LEFT JOIN refusals USING (game_id, round, location, position)
JOIN games USING (game_id) WHERE game = 'oranges_and_lemons';

-- view: oranges_and_lemons_spots
-- meaning: Each spot that was open in a game of Oranges and Lemons, used or not.
-- column location: The spot's location.
-- column position: Its number there, as in the table spots.
-- column offer: What it offers.
-- column taken: The rounds in which a worker was placed on it.
WITH offers AS (
  SELECT study, variant, cells['location'] AS location, cells['position']::INTEGER AS position,
    cells['offer'] AS offer
  FROM components WHERE component_table = 'spots'
), uses AS (
  SELECT game_id, item AS location, amount::INTEGER AS position,
    count(*) FILTER (kind = 'spot')::INTEGER AS taken
  FROM events WHERE kind = 'open_spot' OR (kind = 'spot' AND cause = 'place') GROUP BY ALL
)
SELECT game_id, study, variant, players, lineup, rounds, location, position, offer, taken
FROM uses JOIN games USING (game_id) LEFT JOIN offers USING (study, variant, location, position)
WHERE game = 'oranges_and_lemons';

-- view: oranges_and_lemons_locations
-- meaning: Each location in each round of Oranges and Lemons, used or not.
-- column location: The location.
-- column spots: Its spots that are open with this many players.
-- column workers: The workers placed there in the round.
WITH board AS (
  SELECT game_id, study, variant, players, lineup, rounds, location, count(*)::INTEGER AS spots
  FROM oranges_and_lemons_spots GROUP BY ALL
), grid AS (
  SELECT * EXCLUDE (rounds), unnest(range(1, rounds + 1))::INTEGER AS round FROM board
), placed AS (
  SELECT game_id, round, location, count(pick)::INTEGER AS workers
  FROM oranges_and_lemons_workers GROUP BY ALL
)
SELECT grid.*, coalesce(workers, 0) AS workers
FROM grid LEFT JOIN placed USING (game_id, round, location);

-- view: oranges_and_lemons_bells
-- meaning: Each location where a player of Oranges and Lemons had a bell, for however long.
-- column location: Where the bell hung.
-- column first_round: The round in which it arrived.
-- column displaced: Times that the player's bell was displaced from there.
-- column yielded: The gold, goods, warehouses, tiles or moves that its power gave or saved.
-- column marker_points: Points from the transaction marker, if only this bell moves it. Else null.
WITH stays AS (
  SELECT game_id, seat, item AS location, min(round) AS first_round,
    count(*) FILTER (kind = 'bell_displaced')::INTEGER AS displaced,
    coalesce(sum(amount) FILTER (kind = 'bell_used'), 0)::INTEGER AS yielded
  FROM events WHERE kind IN ('bell_placed', 'bell_displaced', 'bell_used') GROUP BY ALL
), markers AS (
  SELECT game_id, seat, amount::INTEGER AS points
  FROM events WHERE kind = 'score' AND cause = 'transactions'
)
SELECT game_id, study, variant, players, lineup, seat, bot, score, win, location, first_round,
  displaced, yielded,
  if(location = 'St Katherine''s' AND value = 'bell_owner', coalesce(points, 0), NULL)
    AS marker_points
FROM stays JOIN seats USING (game_id, seat) JOIN games USING (game_id)
JOIN rules USING (study, variant, players) LEFT JOIN markers USING (game_id, seat)
WHERE game = 'oranges_and_lemons' AND switch = 'transaction_marker';

-- view: oranges_and_lemons_recruits
-- meaning: Each worker recruited in Oranges and Lemons.
-- column worker: Which of the player's workers it is: 3 for the third.
-- column lead: The player's final score, less the average for the rivals who ended that round
--   with one worker fewer. Null if there were none.
WITH arrivals AS (
  SELECT game_id, seat, round, cause, total::INTEGER AS worker FROM events WHERE kind = 'workers'
), rivals AS (
  SELECT own.game_id, own.seat, own.worker, rival.seat AS rival
  FROM arrivals own JOIN arrivals rival
    ON rival.game_id = own.game_id AND rival.seat != own.seat AND rival.round <= own.round
  GROUP BY ALL HAVING max(rival.worker) = own.worker - 1
), par AS (
  SELECT rivals.game_id, rivals.seat, worker, avg(score) AS par
  FROM rivals JOIN seats ON seats.game_id = rivals.game_id AND seats.seat = rival GROUP BY ALL
)
SELECT game_id, study, variant, players, lineup, seat, bot, score, win, round, worker,
  score - par AS lead
FROM arrivals LEFT JOIN par USING (game_id, seat, worker)
JOIN seats USING (game_id, seat) JOIN games USING (game_id)
WHERE game = 'oranges_and_lemons' AND cause = 'recruit';

-- view: oranges_and_lemons_routes
-- meaning: The points that each player of Oranges and Lemons took from each source, even if none.
-- column route: The source, as the cause of a score row names it.
-- column points: The points from it.
WITH sums AS (
  SELECT game_id, seat, cause AS route, sum(amount)::INTEGER AS points
  FROM events WHERE kind = 'score' GROUP BY ALL
), grid AS (
  SELECT game_id, study, variant, players, lineup, seat, bot, score, win, unnest([
    'cargo', 'bells', 'loans', 'election', 'transactions', 'transport', 'reward', 'gold'
  ]) AS route
  FROM games JOIN seats USING (game_id) WHERE game = 'oranges_and_lemons' AND logged
)
SELECT grid.*, coalesce(points, 0) AS points FROM grid LEFT JOIN sums USING (game_id, seat, route);
