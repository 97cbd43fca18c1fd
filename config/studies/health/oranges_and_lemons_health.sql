-- metric: health_visits
-- meaning: The workers placed at a location in a game.
-- section: Health
-- unit: workers a game
-- reference: 0.5
SELECT game_id, location AS subject, sum(taken) AS value FROM oranges_and_lemons_spots GROUP BY ALL;

-- metric: health_upgrades
-- meaning: The share of players who upgrade their transport.
-- section: Health
-- unit: share
-- per: logged seat
-- reference: 0.25
SELECT DISTINCT game_id, seat, 1 AS value FROM events WHERE kind = 'action' AND cause = 'upgrade';

-- metric: health_ships
-- meaning: The share of players whose transport reaches the ship.
-- section: Health
-- unit: share
-- per: logged seat
-- reference: 0.01
SELECT game_id, 1 AS value FROM events WHERE kind = 'action' AND cause = 'upgrade' AND item = 'ship';

-- metric: health_third_level
-- meaning: The share of players who buy a third loan, or a third bell.
-- section: Health
-- unit: share
-- per: logged seat
-- reference: 0.75
SELECT game_id, item AS subject, 1 AS value FROM events
WHERE kind = 'score' AND item IN ('level III loan', 'level III bell');

-- metric: health_leading_route
-- meaning: The share of the wins in which this is the winner's largest source of points.
-- section: Health
-- unit: share
-- per: logged game
-- reference: 0.6
SELECT game_id, route AS subject,
  if(points = most, win / count(*) OVER (PARTITION BY game_id, seat, points), 0) AS value
FROM (
  SELECT *, max(points) OVER (PARTITION BY game_id, seat) AS most
  FROM oranges_and_lemons_routes WHERE win > 0
);
