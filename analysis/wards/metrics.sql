-- metric: relative_margin
-- meaning: The highest score less the second highest, as a share of the highest.
-- unit: share
-- compare: baseline
-- also: headline
SELECT game_id, 1 - max(score, 2)[2] / nullif(max(score), 0) AS value FROM seats GROUP BY game_id;

-- metric: relative_spread
-- meaning: The highest score less the lowest, as a share of the highest.
-- unit: share
-- compare: baseline
SELECT game_id, 1 - min(score) / nullif(max(score), 0) AS value FROM seats GROUP BY game_id;

-- metric: leader_wins
-- meaning: The share of the wins taken by the leader after round 6, in the games that go on.
--   Tied leaders count as one of them picked at random.
-- unit: share
-- compare: baseline
-- also: headline
SELECT game_id, avg(win) AS value FROM wards_leaders WHERE round = 6 GROUP BY game_id;

-- metric: leader_wins_by_round
-- meaning: The share of the wins taken by the leader after a round, in the games that go on.
-- unit: share
SELECT game_id, round AS step, avg(win) AS value FROM wards_leaders GROUP BY game_id, round;

-- metric: starting_ward_win_share
-- meaning: The share of the wins taken by the player who starts with this Ward tile.
-- unit: share
-- reference: fair share
-- also: headline
SELECT game_id, tile AS subject, win AS value FROM wards_starts;

-- metric: win_by_ward_shape
-- meaning: The share of the wins taken by a player whose ward has so many tiles and adjacent pairs.
-- unit: share
-- reference: fair share
-- also: headline
SELECT game_id, format('{} tiles, {} pairs', tiles, pairs) AS subject, win AS value FROM wards_starts;

-- metric: win_by_ward_threshold
-- meaning: The share of the wins taken by a player whose starting Ward tile has this threshold.
-- unit: share
-- reference: fair share
SELECT game_id, format('threshold {}', threshold) AS subject, win AS value FROM wards_starts;

-- metric: tiles_resolved
-- meaning: The tiles that are won in a game.
-- unit: tiles
-- per: logged game
-- compare: baseline
SELECT game_id, count(winner) AS value FROM wards_votes GROUP BY game_id;

-- metric: contested_votes
-- meaning: The share of votes on tiles for which two or more players stand.
-- unit: share
-- compare: baseline
SELECT game_id, candidates > 1 AS value FROM wards_votes;

-- metric: deadlocked_votes
-- meaning: The share of votes on tiles that a tie leaves without a winner.
-- unit: share
-- compare: baseline
SELECT game_id, winner IS NULL AS value FROM wards_votes;

-- metric: votes_by_outcome
-- meaning: The votes on tiles in a game that come out in this way.
-- unit: votes
-- per: logged game
SELECT game_id, decided_by AS subject, count(*) AS value FROM wards_votes GROUP BY ALL;

-- metric: jump_rate
-- meaning: The share of games that run out of tiles before the neutral wards, and skip to them.
-- unit: share
SELECT game_id, game_id IN (SELECT game_id FROM events WHERE kind = 'jump') AS value
FROM games JOIN rules USING (study, variant, players)
WHERE logged AND switch = 'neutral_ward_round' AND rules.value != '0';
