-- For a game with factions or teams, or in which the lowest score wins.

-- view: seat_roles
-- meaning: The faction and the team of each player, in games that have either.
-- column faction: The faction or role that the seat was dealt. Null if the game has none.
-- column team: The seat's team, from 0. Null if the game has none.
SELECT game_id, seat, faction, team FROM internal.seat_roles;

-- metric: winning_margin
-- meaning: How far the winner's score lies from the runner-up's. A team's is its members' average.
-- unit: points
-- only: competitive
-- compare: baseline
-- also: quantiles
WITH sides AS (
  SELECT game_id, avg(score) AS score, min(rank) AS rank
  FROM seats LEFT JOIN seat_roles USING (game_id, seat) GROUP BY game_id, coalesce(team, seat)
), ranked AS (
  SELECT game_id, list(score ORDER BY rank, score) AS scores FROM sides GROUP BY game_id
)
SELECT game_id, abs(scores[1] - scores[2]) AS value FROM ranked;
