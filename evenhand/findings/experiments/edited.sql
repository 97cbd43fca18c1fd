-- These read the table `trials`, where only a few components were tried.

-- metric: edited_effect
-- meaning: What having this edited component adds to a player's chance to win, against going without.
-- unit: share difference
-- compare: baseline
SELECT game_id, item AS subject, value FROM trials WHERE measure = 'win';

-- metric: edited_use
-- meaning: The share of games in which somebody chooses this edited component.
-- unit: share
-- per: game
-- compare: baseline
SELECT game_id, item AS subject, max(value) AS value FROM trials WHERE measure = 'taken' GROUP BY ALL;
