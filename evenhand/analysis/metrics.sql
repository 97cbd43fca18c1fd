-- Metrics for any game.

-- metric: seat_win_share
-- meaning: The share of the wins that goes to a seat.
-- unit: share
-- only: competitive
-- reference: fair share
-- compare: baseline
-- also: headline, gap
SELECT game_id, seat AS subject, win AS value FROM seats;

-- metric: bot_win_share
-- meaning: The share of the wins that goes to a seat where this bot sits.
-- unit: share
-- only: competitive, mixed lineups
-- reference: fair share
-- compare: baseline
-- also: headline
SELECT game_id, bot AS subject, win AS value FROM seats;

-- metric: loss_rate
-- meaning: The share of games that the team loses.
-- unit: share
-- only: cooperative
-- compare: baseline
-- also: headline
SELECT game_id, NOT won AS value FROM games;

-- metric: score
-- meaning: A player's final score.
-- unit: points
-- compare: baseline
-- also: quantiles
SELECT game_id, score AS value FROM seats;

-- metric: score_spread
-- meaning: The highest score in a game less the lowest.
-- unit: points
-- only: competitive
-- compare: baseline
SELECT game_id, max(score) - min(score) AS value FROM seats GROUP BY game_id;

-- metric: winning_margin
-- meaning: The highest score in a game less the second highest.
-- unit: points
-- only: competitive
-- compare: baseline
-- also: quantiles
SELECT game_id, max(score, 2)[1] - max(score, 2)[2] AS value FROM seats GROUP BY game_id;

-- metric: game_length
-- meaning: The rounds that a game lasts.
-- unit: rounds
-- compare: baseline
-- also: quantiles
SELECT game_id, rounds AS value FROM games;

-- metric: ending_share
-- meaning: The share of games that end in this way.
-- unit: share
-- per: game
SELECT game_id, end_reason AS subject, 1 AS value FROM games
UNION ALL  -- so that an ending that never comes is listed too
SELECT game_id, name, 0 FROM games JOIN glossary USING (study)
WHERE deal = 0 AND category = 'ending';

-- metric: points_by_source
-- meaning: The points that a player gains or loses from one cause, over a game.
-- unit: points
-- per: logged seat
SELECT game_id, coalesce(cause, 'other') AS subject, amount AS value
FROM events WHERE kind = 'score' AND seat IS NOT NULL;

-- metric: action_count
-- meaning: How often a player takes a kind of action, over a game.
-- unit: actions
-- per: logged seat
SELECT game_id, cause AS subject, count(*) AS value
FROM events WHERE kind = 'action' GROUP BY ALL;

-- metric: resource_by_round
-- meaning: The total of a ledger at the end of a round, in the games that last so long.
-- deals: 500
SELECT game_id, ledger AS subject, round AS step, total AS value FROM ledgers_by_round;
