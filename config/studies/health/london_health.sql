-- metric: health_runs
-- meaning: Times that a player runs their city.
-- section: Health
-- unit: runs
-- only: equal lineups
-- reference: 2.2
SELECT game_id, runs AS value FROM london_outcomes;

-- metric: health_boroughs
-- meaning: Boroughs that a player buys.
-- section: Health
-- unit: boroughs
-- only: equal lineups
-- reference: 2
SELECT game_id, boroughs AS value FROM london_outcomes;

-- metric: health_never_runs
-- meaning: The share of players who never run their city.
-- section: Health
-- unit: share
-- only: equal lineups
-- reference: 0.03
SELECT game_id, runs = 0 AS value FROM london_outcomes;

-- metric: health_draw_three
-- meaning: The share of turns that are spent on Draw 3.
-- section: Health
-- unit: share
-- only: equal lineups
-- reference: 0.3
SELECT game_id, cause = 'draw_three' AS value FROM events
WHERE kind = 'action' AND cause IN ('develop', 'buy_land', 'run', 'draw_three');
