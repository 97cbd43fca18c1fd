-- The course of any game. If a designer's file uses one of these names, ours gives way.

-- view: seat_turns
-- meaning: How much choice each player had, in games whose events were kept.
-- column turns: Its turns. A turn is a run of one seat's decisions in one round.
-- column forced: The turns in which no decision had a second legal action.
-- column options: The sum, over its turns, of the most legal actions that a decision had.
-- column opening: Its first two real choices after set-up.
SELECT game_id, seat, turns, forced, options, opening FROM internal.seat_turns
WHERE turns IS NOT NULL;

-- view: offers
-- meaning: What could be chosen at each decision, in games whose events were kept. A game with many options keeps only a sample.
-- column seq: That of the decision, in events.
-- column kind: The kind of action, as events.cause gives it.
-- column item: The card or other thing that it concerns. Actions alike in both are one row.
-- column taken: Whether it was chosen.
SELECT game_id, seq, seat, split_part(option, chr(31), 1) AS kind,
  nullif(split_part(option, chr(31), 2), '') AS item, option = chosen AS taken
FROM (
  SELECT game_id, seq, seat, concat(kind, chr(31), item) AS chosen, unnest(options) AS option
  FROM internal.offers
);

-- view: holdings
-- meaning: The pieces that each seat has as each round ends, in the first 200 games of each cell.
-- column place: Where they lie, such as the hand.
-- column item: The piece.
-- column copies: How many of it lie there.
SELECT game_id, round, seat, place, item, copies FROM internal.holdings;

-- view: standings
-- meaning: How each player or team stands after each tenth of a game whose events were kept.
-- column tenth: From 1 to 10, by rounds. A game of one round is divided by its events.
-- column side: The seat, or the team if there are teams.
-- column behind: The points by which it trails the leader. A team has its members' average.
-- column scored: The points that it gained or lost in that tenth, set-up aside.
WITH short AS (
  SELECT game_id, max(seq) + 1 AS stop FROM events
  WHERE kind = 'action' AND game_id IN (SELECT game_id FROM games WHERE rounds < 2) GROUP BY ALL
), gains AS (
  SELECT game_id, seat, sum(amount) AS gain, abs(sum(amount) FILTER (round > 0)) AS scored,
    least(greatest(ceil(coalesce(10 * seq / stop, 10 * round / rounds)), 1), 10)::INTEGER AS tenth
  FROM events JOIN games USING (game_id) LEFT JOIN short USING (game_id)
  WHERE kind = 'score' GROUP BY ALL
), grid AS (
  SELECT game_id, seat, side, sense, win, unnest(range(1, 11))::INTEGER AS tenth
  FROM internal.seat_turns JOIN seats USING (game_id, seat)
), scores AS (
  SELECT game_id, tenth, side, any_value(win) AS win, coalesce(sum(scored), 0) AS scored,
    sum(sum(sense * coalesce(gain, 0)))
    OVER (PARTITION BY game_id, side ORDER BY tenth ROWS UNBOUNDED PRECEDING) / count(*) AS merit
  FROM grid LEFT JOIN gains USING (game_id, seat, tenth) GROUP BY game_id, tenth, side
), best AS (
  SELECT game_id, tenth, max(merit) AS best FROM scores GROUP BY ALL
)
SELECT game_id, tenth, side, best - merit AS behind, scored, win
FROM scores JOIN best USING (game_id, tenth);

-- metric: early_points
-- meaning: The share of a game's points that are gained or lost by half-time.
-- unit: share
-- only: competitive
-- compare: baseline
-- deals: 1000
SELECT game_id, sum(scored) FILTER (tenth <= 5) / nullif(sum(scored), 0) AS value FROM standings
GROUP BY game_id;

-- metric: half_time_leader_wins
-- meaning: The share of the wins taken by whoever leads on points at half-time. Games in which
--   all are level then are left out.
-- unit: share
-- only: competitive
-- reference: runaway share
-- compare: baseline
-- also: headline
-- deals: 10000
SELECT game_id, avg(win) FILTER (behind = 0) AS value FROM standings WHERE tenth = 5
GROUP BY game_id HAVING max(behind) > 0;

-- metric: half_time_last_wins
-- meaning: The share of the wins taken by whoever is last on points at half-time.
-- unit: share
-- only: competitive
-- compare: baseline
-- deals: 10000
SELECT game_id, avg(win) AS value FROM standings JOIN (
  SELECT game_id, tenth, max(behind) AS behind FROM standings WHERE tenth = 5 GROUP BY ALL
) USING (game_id, tenth, behind) WHERE behind > 0 GROUP BY game_id;

-- metric: comeback_by_deficit
-- meaning: The share of the wins taken by a player who is so many points behind at half-time.
--   Gaps over ten are rounded.
-- unit: share
-- step: deficit
-- only: competitive
-- deals: 10000
SELECT game_id, win AS value,
  round(ceil(behind), -floor(log10(ceil(behind)))::INTEGER)::INTEGER AS step
FROM standings WHERE tenth = 5 AND behind > 0 AND behind < 1e9;

-- metric: changes_of_lead
-- meaning: How often the lead has changed hands, looking after each tenth of the game.
-- unit: changes
-- only: competitive
-- compare: baseline
-- deals: 10000
WITH leaders AS (
  SELECT game_id, tenth, min(side) AS side FROM standings WHERE behind = 0
  GROUP BY game_id, tenth HAVING count(*) = 1
), changes AS (
  SELECT game_id, tenth, side <> lag(side) OVER (PARTITION BY game_id ORDER BY tenth) AS changed
  FROM leaders
)
SELECT game_id, count(*) FILTER (changed) AS value FROM changes
GROUP BY game_id HAVING min(tenth) < 10;

-- metric: decided_at
-- meaning: How much of the game has been played when the winner takes the lead for good.
-- unit: share
-- only: competitive
-- compare: baseline
-- deals: 10000
WITH tenths AS (
  SELECT game_id, tenth, bool_and((behind = 0) = (win > 0)) AS is_final, max(behind) AS spread
  FROM standings WHERE tenth < 10 GROUP BY ALL
)
SELECT game_id, (coalesce(max(tenth) FILTER (NOT is_final), 0) + 1) / 10 AS value FROM tenths
GROUP BY game_id HAVING max(spread) > 0;

-- metric: forced_turns
-- meaning: The share of a game's turns in which the player has only one legal action.
-- unit: share
-- reference: 0.333333
-- compare: baseline
SELECT game_id, sum(forced) / nullif(sum(turns), 0) AS value FROM seat_turns GROUP BY game_id;

-- metric: options_in_turn
-- meaning: The legal actions at the widest decision of a turn.
-- unit: options
-- compare: baseline
SELECT game_id, sum(options) / nullif(sum(turns), 0) AS value FROM seat_turns GROUP BY game_id;

-- metric: game_turns
-- meaning: The turns of all the players in a game. A turn is a run of one seat's decisions.
-- unit: turns
-- compare: baseline
-- also: p99
SELECT game_id, sum(turns) AS value FROM seat_turns JOIN games USING (game_id)
WHERE end_reason <> 'stalled' OR decisions < 2000 GROUP BY game_id;

-- metric: action_use
-- meaning: The share of games in which somebody takes this kind of action. A kind that is only
--   ever part of another, such as a loan, counts where it changes a ledger.
-- unit: share
-- per: logged game
-- deals: 2000
SELECT DISTINCT game_id, cause AS subject, 1 AS value FROM events
WHERE kind = 'action' OR (total IS NOT NULL AND round > 0 AND (game_id, cause) IN (
  SELECT (game_id, name) FROM games JOIN glossary USING (study) WHERE category = 'action'))
UNION ALL  -- so that a kind that nobody takes is listed too
SELECT game_id, name, 0 FROM games JOIN glossary USING (study)
WHERE deal = 0 AND logged AND category = 'action';

-- metric: most_held
-- meaning: The most of a ledger that is held at once in a game, by all the players and the table
--   together. For the score, it is the highest of one player.
-- also: p99
-- deals: 1000
WITH running AS (
  SELECT game_id, kind, total, sum(greatest(total, 0) - greatest(total - amount, 0)) OVER own AS held,
    lead(seq) OVER own = seq + 1 AND lead(amount) OVER own = -amount
      AND lead(seat) OVER own IS DISTINCT FROM seat AS is_changing_hands
  FROM events WHERE total IS NOT NULL
  WINDOW own AS (PARTITION BY game_id, kind ORDER BY seq ROWS UNBOUNDED PRECEDING)
), ledgers AS (
  SELECT game_id, name AS kind FROM games JOIN glossary USING (study)
  WHERE logged AND category = 'ledger'
)
SELECT game_id, kind AS subject, greatest(coalesce(value, 0), 0) AS value FROM ledgers LEFT JOIN (
  SELECT game_id, kind, max(if(kind = 'score', total, held)) AS value FROM running
  WHERE kind = 'score' OR is_changing_hands IS NOT TRUE GROUP BY ALL
) USING (game_id, kind);

-- metric: shared_wins
-- meaning: The share of games that end in a tie or a draw, after any tiebreaks.
-- unit: share
-- only: competitive
-- reference: 0.1
-- compare: baseline
SELECT game_id, max(win) < 1 AS value FROM seats GROUP BY game_id;

-- metric: stall_share
-- meaning: The share of games that were not going to end, and were stopped.
-- unit: share
-- compare: baseline
SELECT game_id, end_reason = 'stalled' AS value FROM games;
