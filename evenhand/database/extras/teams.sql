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
