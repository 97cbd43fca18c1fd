-- For a game with factions.

-- metric: faction_win_share
-- meaning: The share of the wins that goes to a seat which plays this faction.
-- unit: share
-- only: competitive
-- reference: fair share
-- compare: baseline
-- also: headline, gap, extremes
SELECT game_id, faction AS subject, win AS value
FROM seats JOIN seat_roles USING (game_id, seat) WHERE faction IS NOT NULL;

-- metric: faction_match_up
-- meaning: How often the first faction named finishes above the second. A tie counts a half.
-- unit: share
-- only: competitive
-- reference: 0.5
-- matters: 0.05
-- compare: baseline
-- also: extremes
WITH sides AS (
  SELECT game_id, faction, rank, coalesce(team, seat) AS side
  FROM seats JOIN seat_roles USING (game_id, seat)
)
SELECT game_id, a.faction || ' above ' || b.faction AS subject,
  (sign(b.rank - a.rank) + 1) / 2 AS value
FROM sides a JOIN sides b USING (game_id) WHERE a.faction <> b.faction AND a.side <> b.side;

-- metric: faction_loss_rate
-- meaning: The share of games that the team loses, when this faction is in it.
-- unit: share
-- section: Factions
-- only: cooperative
-- compare: baseline
SELECT game_id, faction AS subject, NOT won AS value FROM games JOIN seat_roles USING (game_id);
