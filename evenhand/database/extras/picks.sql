-- For a game whose factions are chosen in play.

-- metric: faction_pick_rate
-- meaning: The share of games that some player ends with this faction.
-- unit: share
-- per: game
-- compare: baseline
SELECT DISTINCT game_id, faction AS subject, 1 AS value FROM seat_roles WHERE faction IS NOT NULL;
