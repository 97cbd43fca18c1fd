-- view: wards_votes
-- meaning: Each vote on a tile in Guilds of London. A deadlocked tile can come up again.
-- column tile: The tile voted on.
-- column winner: The seat that won it. Null for a deadlock.
-- column candidates: The players with a pawn on it before the negotiation.
-- column decided_by: unopposed, majority, adjacent_masters, home_tie, or tie for a deadlock.
SELECT game_id, study, variant, players, lineup, round, item AS tile, seat AS winner,
  amount::INTEGER AS candidates, cause AS decided_by
FROM events JOIN games USING (game_id) WHERE game = 'wards' AND kind IN ('vote', 'deadlock');

-- view: wards_starts
-- meaning: The ward that each player was dealt in Wards play, and how their game came out.
-- column tile: The starting Ward tile.
-- column diagram: Its diagram: W is the Ward tile, X another tile, a dot a gap, and / starts a row.
-- column tiles: The tiles in the ward.
-- column pairs: The pairs of adjacent tiles in the ward.
-- column threshold: The Ward tile's own threshold.
WITH dealt AS (
  SELECT game_id, seat,
    any_value(item) FILTER (kind = 'starting_ward') AS tile,
    any_value(item) FILTER (kind = 'diagram') AS diagram,
    any_value(amount) FILTER (kind = 'starting_ward')::INTEGER AS tiles,
    any_value(amount) FILTER (kind = 'diagram')::INTEGER AS pairs
  FROM events WHERE kind IN ('starting_ward', 'diagram') GROUP BY ALL
), thresholds AS (
  SELECT study, variant, name AS tile, try_cast(cells['threshold'] AS INTEGER) AS threshold
  FROM components WHERE component_table = 'tiles'
)
SELECT game_id, study, variant, players, lineup, seat, bot, score, win, tile, diagram, tiles, pairs,
  threshold
FROM dealt JOIN seats USING (game_id, seat) JOIN games USING (game_id)
JOIN thresholds USING (study, variant, tile) WHERE game = 'wards';

-- view: wards_leaders
-- meaning: Whoever leads Guilds of London after each round but the last. Tied leaders have a row each.
-- column points: The leader's score at the end of the round.
WITH gains AS (
  SELECT game_id, seat, round, sum(amount) AS gain FROM events WHERE kind = 'score' GROUP BY ALL
), grid AS (
  SELECT game_id, seat, unnest(range(1, rounds))::INTEGER AS round
  FROM games JOIN seats USING (game_id) WHERE game = 'wards' AND logged
), standings AS (
  SELECT game_id, seat, grid.round, coalesce(sum(gain) FILTER (gains.round <= grid.round), 0) AS points
  FROM grid LEFT JOIN gains USING (game_id, seat) GROUP BY ALL
), best AS (
  SELECT game_id, round, max(points) AS points FROM standings GROUP BY ALL
)
SELECT game_id, study, variant, players, lineup, round, seat, bot, win, points::BIGINT AS points
FROM standings JOIN best USING (game_id, round, points)
JOIN seats USING (game_id, seat) JOIN games USING (game_id);
