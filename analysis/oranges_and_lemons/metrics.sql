-- metric: location_use_by_round
-- meaning: The share of a location's spots that are filled in a round.
-- unit: share
-- deals: 1000
SELECT game_id, location AS subject, round AS step, workers / spots AS value
FROM oranges_and_lemons_locations;

-- metric: location_use
-- meaning: The share of a location's spots that are filled, over all rounds.
-- unit: share
SELECT game_id, location AS subject, sum(taken) / sum(rounds) AS value
FROM oranges_and_lemons_spots GROUP BY ALL;

-- metric: location_visits
-- meaning: The workers placed at a location in a game. Less than one in four games is dead.
-- unit: workers a game
-- reference: 0.25
SELECT game_id, location AS subject, sum(taken) AS value FROM oranges_and_lemons_spots GROUP BY ALL;

-- metric: location_share
-- meaning: The share of a game's workers that go to a location.
-- unit: share
SELECT game_id, location AS subject, sum(taken) / sum(sum(taken)) OVER (PARTITION BY game_id) AS value
FROM oranges_and_lemons_spots GROUP BY game_id, location;

-- metric: first_pick_by_round
-- meaning: The share of games in which a round's first worker goes to this location.
-- unit: share
-- per: logged game
-- deals: 1000
SELECT game_id, location AS subject, round AS step, 1 AS value
FROM oranges_and_lemons_workers WHERE pick = 1
UNION ALL  -- so that a location that nobody picks first is listed too
SELECT game_id, location, round, 0 FROM oranges_and_lemons_locations JOIN games USING (game_id)
WHERE deal = 0;

-- metric: first_pick
-- meaning: The share of rounds in which the first worker goes to this location.
-- unit: share
-- pool: players
-- per: logged game
SELECT game_id, location AS subject, count(*) / any_value(rounds) AS value
FROM oranges_and_lemons_workers JOIN games USING (game_id) WHERE pick = 1 GROUP BY ALL;

-- metric: spot_use_by_position
-- meaning: The share of rounds in which a worker is placed on a spot.
-- unit: share
-- step: spot
SELECT game_id, location AS subject, position AS step, taken / rounds AS value
FROM oranges_and_lemons_spots;

-- metric: spot_visits
-- meaning: The workers placed on an open spot in a game. Less than one in four games is dead.
-- unit: workers a game
-- pool: players
-- reference: 0.25
SELECT game_id, concat(location, ' ', position, ': ', offer) AS subject, taken AS value
FROM oranges_and_lemons_spots;

-- metric: decline_rate
-- meaning: The share of the workers placed at a location that decline, by choice or of necessity.
-- unit: share
-- pool: players
SELECT game_id, location AS subject, declined IS NOT NULL AS value
FROM oranges_and_lemons_workers WHERE pick IS NOT NULL;

-- metric: bell_use
-- meaning: The share of games in which a bell hangs at this location at some time.
-- unit: share
-- pool: players
-- per: logged game
SELECT DISTINCT game_id, location AS subject, 1 AS value FROM oranges_and_lemons_bells
UNION ALL  -- so that a location that never has a bell is listed too
SELECT DISTINCT game_id, location, 0 FROM oranges_and_lemons_spots JOIN games USING (game_id)
WHERE deal = 0;

-- metric: bell_yield
-- meaning: What a bell's power gives or saves one owner over a game, in the power's own unit.
-- pool: players
SELECT game_id, location AS subject, yielded AS value FROM oranges_and_lemons_bells
UNION ALL
SELECT game_id, 'Transaction marker', marker_points FROM oranges_and_lemons_bells;

-- metric: bell_edge
-- meaning: The win share of the players who had a bell here at some time, less a fair share.
-- unit: share difference
-- pool: players
-- reference: 0
SELECT game_id, location AS subject, win - 1 / players AS value FROM oranges_and_lemons_bells;

-- metric: recruits_by_round
-- meaning: The share of players who recruit this worker in this round. 3 is the third worker.
-- unit: share
-- pool: players
-- per: logged seat
SELECT game_id, worker AS subject, round AS step, 1 AS value FROM oranges_and_lemons_recruits
UNION ALL  -- so that a round with no recruit is listed too
SELECT game_id, worker, unnest(range(1, rounds + 1)), 0
FROM oranges_and_lemons_recruits JOIN games USING (game_id) WHERE deal < 10;

-- metric: recruit_lead
-- meaning: The final score of a player who recruits this worker in this round, less that of the
--   rivals who end the round with one worker fewer. 3 is the third worker.
-- unit: points
-- pool: players
-- reference: 0
SELECT game_id, worker AS subject, round AS step, lead AS value FROM oranges_and_lemons_recruits;

-- metric: winning_route
-- meaning: The share of the wins in which this is the winner's largest source of points.
-- unit: share
-- pool: players
-- per: logged game
-- reference: 0.5
-- also: headline
SELECT game_id, route AS subject,
  if(points = most, win / count(*) OVER (PARTITION BY game_id, seat, points), 0) AS value
FROM (
  SELECT *, max(points) OVER (PARTITION BY game_id, seat) AS most
  FROM oranges_and_lemons_routes WHERE win > 0
);

-- metric: route_lead
-- meaning: The winner's points from one source, less the average for the other players.
-- unit: points
-- reference: 0
SELECT game_id, route AS subject,
  avg(points) FILTER (win > 0) - avg(points) FILTER (win = 0) AS value
FROM oranges_and_lemons_routes GROUP BY ALL;
