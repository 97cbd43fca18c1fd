-- Metrics for any game.

-- metric: seat_win_share
-- meaning: The share of the wins that goes to a seat.
-- unit: share
-- only: competitive
-- reference: fair share
-- compare: baseline
-- also: headline, gap, extremes
SELECT game_id, seat AS subject, win AS value FROM seats;

-- metric: order_win_share
-- meaning: The share of the wins that goes to a place in the order of play, where 0 moves first.
--   It is left out where the seats always begin in their own order.
-- unit: share
-- only: competitive
-- reference: fair share
-- compare: baseline
-- also: headline, gap, extremes
SELECT game_id, place AS subject, win AS value FROM turn_order;

-- metric: out_of_order
-- meaning: The share of games in which the seats do not begin in their own order.
-- unit: share
-- only: competitive
SELECT game_id, bool_or(place <> seat) AS value FROM turn_order GROUP BY game_id;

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
SELECT game_id, max(score)::BIGINT - min(score) AS value FROM seats GROUP BY game_id;

-- metric: winning_margin
-- meaning: The highest score in a game less the second highest.
-- unit: points
-- only: competitive
-- compare: baseline
-- also: quantiles
SELECT game_id, max(score, 2)[1]::BIGINT - max(score, 2)[2] AS value FROM seats GROUP BY game_id;

-- metric: game_length
-- meaning: The rounds that a game lasts. Games that went on and on, and stalled, are left out.
-- unit: rounds
-- compare: baseline
-- also: quantiles, p99
SELECT game_id, rounds AS value FROM games WHERE end_reason <> 'stalled' OR decisions < 2000;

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
-- compare: baseline
-- per: logged seat
SELECT game_id, cause AS subject, count(*) AS value
FROM events WHERE kind = 'action' GROUP BY ALL;

-- metric: resource_by_round
-- meaning: The total of a ledger at the end of a round, in the games that last so long.
-- deals: 500
SELECT game_id, ledger AS subject, round AS step, total AS value FROM ledgers_by_round
WHERE game_id NOT IN (SELECT game_id FROM games WHERE end_reason = 'stalled' AND decisions >= 2000);

-- metric: resource_gained
-- meaning: All that a player adds to a ledger, over a game.
-- per: logged seat
-- compare: baseline
SELECT game_id, kind AS subject, amount AS value
FROM events WHERE total IS NOT NULL AND amount > 0 AND seat IS NOT NULL;

-- metric: head_to_head
-- meaning: How often the first bot named finishes above the second. A tie counts a half.
-- unit: share
-- only: competitive, mixed lineups
-- reference: 0.5
SELECT game_id, a.bot || ' above ' || b.bot AS subject, (sign(b.rank - a.rank) + 1) / 2 AS value
FROM seats a JOIN seats b USING (game_id) WHERE a.bot < b.bot;

-- metric: outcome_explained
-- meaning: How much of the variance in who wins comes from this.
-- unit: per cent
-- only: competitive, mixed lineups
-- deals: 4000
-- A product of results from two deals estimates what lasts from deal to deal: skill, or the seat.
-- A product of two games of one deal, in one seat, adds what that deal gave the seat.
WITH results AS (
  SELECT game_id // 100000000 AS cell, game_id, deal, seat, bot, players, win - 1 / players AS edge
  FROM games JOIN seats USING (game_id)
), by_bot AS (
  SELECT cell, deal, bot, avg(edge) AS edge, count(*) AS weight FROM results GROUP BY ALL
), by_seat AS (
  SELECT cell, deal, seat, avg(edge) AS edge, count(*) AS turns, min(game_id) AS game_id,
    (sum(edge) ** 2 - sum(edge ** 2)) / nullif(count(*) * (count(*) - 1), 0) AS across_turns,
    any_value((players - 1) / players ** 2) AS variance
  FROM results GROUP BY ALL
), skill AS (
  SELECT a.cell, a.deal, sum(a.edge * b.edge * a.weight) / sum(a.weight) AS skill
  FROM by_bot a JOIN by_bot b ON (b.cell, b.bot) = (a.cell, a.bot) AND b.deal = a.deal + 1
  WHERE a.deal % 2 = 0 GROUP BY ALL
), seating AS (
  SELECT a.cell, a.deal, min(a.game_id) AS game_id, avg(a.edge * b.edge) AS seat,
    avg(a.across_turns + b.across_turns) / 2 AS across_turns, min(b.turns) AS turns,
    any_value(a.variance) AS variance
  FROM by_seat a JOIN by_seat b ON (b.cell, b.seat) = (a.cell, a.seat) AND b.deal = a.deal + 1
  WHERE a.turns = b.turns GROUP BY a.cell, a.deal
)
SELECT game_id, unnest(['skill', 'the seat', 'the deal', 'the rest']) AS subject,
  unnest([skill, seat, across_turns + skill / (turns - 1) - seat,
    variance - across_turns - skill * turns / (turns - 1)]) * 100 / variance AS value
FROM seating JOIN skill USING (cell, deal);
