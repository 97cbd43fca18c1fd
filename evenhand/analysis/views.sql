-- Views for any game.

-- view: ledgers_by_round
-- meaning: Each ledger's total at the end of each round, for games whose events were kept.
-- column ledger: The resource.
-- column total: Its total once the round is over. The last round includes final scoring.
WITH changes AS (
  SELECT game_id, seat, kind AS ledger, round, sum(amount) AS change
  FROM events WHERE total IS NOT NULL GROUP BY ALL
), shared AS (
  SELECT DISTINCT game_id, ledger FROM changes WHERE seat IS NULL
), holders AS (
  SELECT game_id, rounds, name AS ledger,
    unnest(CASE WHEN shared.ledger IS NULL THEN range(players) ELSE [NULL] END)::INTEGER AS seat
  FROM games JOIN glossary USING (study)
  LEFT JOIN (SELECT game_id, ledger, ledger AS name FROM shared) shared USING (game_id, name)
  WHERE logged AND category = 'ledger'
), grid AS (
  SELECT game_id, ledger, seat, unnest(range(rounds + 1))::INTEGER AS round FROM holders
)
SELECT g.game_id, g.seat, g.round, g.ledger,
  sum(coalesce(change, 0)) OVER (PARTITION BY g.game_id, g.ledger, g.seat ORDER BY g.round
    ROWS UNBOUNDED PRECEDING)::BIGINT AS total
FROM grid g LEFT JOIN changes c ON c.game_id = g.game_id AND c.ledger = g.ledger
  AND c.round = g.round AND c.seat IS NOT DISTINCT FROM g.seat;
