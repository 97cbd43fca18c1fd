-- For a game with teams.

-- metric: head_to_head
-- meaning: How often the first bot named finishes above the second, as rivals. A tie counts a half.
-- unit: share
-- only: competitive, mixed lineups
-- reference: 0.5
WITH sides AS (
  SELECT game_id, bot, rank, coalesce(team, seat) AS side
  FROM seats LEFT JOIN seat_roles USING (game_id, seat)
)
SELECT game_id, a.bot || ' above ' || b.bot AS subject, (sign(b.rank - a.rank) + 1) / 2 AS value
FROM sides a JOIN sides b USING (game_id) WHERE a.bot < b.bot AND a.side <> b.side;

-- metric: team_win_share
-- meaning: The share of the wins that goes to a team.
-- unit: share
-- only: competitive
-- reference: fair share
-- compare: baseline
-- also: headline, gap, extremes
SELECT game_id, team AS subject, max(win) AS value
FROM seats JOIN seat_roles USING (game_id, seat) WHERE team IS NOT NULL GROUP BY ALL;
