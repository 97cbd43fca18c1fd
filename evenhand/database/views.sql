-- Views for any game.

-- view: ledgers_by_round
-- meaning: Each ledger's total at the end of each round, for games whose events were kept.
-- column ledger: The resource.
-- column total: Its total once the round is over. The last round includes final scoring.
-- Each total fills the rounds up to the next change, so that only the changes need sorting.
WITH ends AS (
  SELECT game_id, seat, kind AS ledger, round AS since, arg_max(total, seq) AS total
  FROM events WHERE total IS NOT NULL GROUP BY ALL
), spans AS (
  SELECT *, if(row_number() OVER turns = 1, 0, since) AS start, lead(since) OVER turns AS stop
  FROM ends WINDOW turns AS (PARTITION BY game_id, seat, ledger ORDER BY since)
), shared AS (
  SELECT DISTINCT game_id, kind AS name, true AS is_shared
  FROM events WHERE total IS NOT NULL AND seat IS NULL
), holders AS (
  SELECT game_id, rounds, name AS ledger,
    unnest(CASE WHEN is_shared THEN [NULL] ELSE range(players) END)::INTEGER AS seat
  FROM games JOIN glossary USING (study) LEFT JOIN shared USING (game_id, name)
  WHERE logged AND category = 'ledger'
)
SELECT game_id, seat, round, ledger, if(round >= since, total, 0) AS total FROM (
  SELECT h.game_id, h.seat, h.ledger, since, total,
    unnest(range(coalesce(start, 0), least(stop, rounds + 1)))::INTEGER AS round
  FROM holders h LEFT JOIN spans s
    ON s.game_id = h.game_id AND s.ledger = h.ledger AND s.seat IS NOT DISTINCT FROM h.seat
);

-- view: turn_order
-- meaning: The order in which the seats take their first turns, for games whose events were kept.
-- column place: From 0. Seats that never act come last, round the table from the first that did.
-- A reaction is no turn. So if the decisions go round the table before the starter's next, whatever
-- comes between them, that is the order. Otherwise it is the order of first decisions.
WITH firsts AS (
  SELECT game_id, seat, min(seq) AS seq FROM events WHERE kind = 'action' AND round > 0 GROUP BY ALL
), starters AS (
  SELECT game_id, arg_min(seat, seq) AS starter, max(seq) AS all_in FROM firsts GROUP BY ALL
), laps AS (
  SELECT game_id, string_agg(chr(65 + seat), '' ORDER BY seq) FILTER (seq <= all_in) || split_part(
    coalesce(string_agg(chr(65 + seat), '' ORDER BY seq) FILTER (seq > all_in), ''),
    chr(65 + starter), 1) AS lap
  FROM events JOIN starters USING (game_id)
  WHERE kind = 'action' AND round = 1 AND seq < all_in + 200 GROUP BY game_id, starter
), tables AS (
  SELECT game_id, starter, 'A%B%C%D%E%F%G%H%I%J%K%L%'[:2 * players] AS circle,
    lap LIKE circle[2 * starter + 1:] || left(circle, 2 * starter) AS goes_round
  FROM starters JOIN games USING (game_id) LEFT JOIN laps USING (game_id)
)
SELECT game_id, seat, win, (row_number() OVER (
  PARTITION BY game_id ORDER BY if(goes_round, NULL, seq) NULLS LAST, seat < starter, seat
) - 1)::INTEGER AS place
FROM seats JOIN tables USING (game_id) LEFT JOIN firsts USING (game_id, seat);
