-- view: london_poverty
-- meaning: Each London player's poverty, round by round. It leaves out the changes of final scoring.
-- column gained: Poverty gained in the round.
-- column removed: Poverty removed in the round.
-- column poverty: Poverty held at the end of the round.
WITH changes AS (
  SELECT game_id, seat, round AS since,
    sum(greatest(amount, 0))::BIGINT AS up, sum(greatest(-amount, 0))::BIGINT AS down
  FROM events WHERE kind = 'poverty' AND cause NOT IN ('final_hand', 'relative') GROUP BY ALL
), spans AS (
  SELECT *, sum(up - down) OVER turns::BIGINT AS held,
    if(row_number() OVER turns = 1, 0, since) AS start, lead(since) OVER turns AS stop
  FROM changes WINDOW turns AS (PARTITION BY game_id, seat ORDER BY since ROWS UNBOUNDED PRECEDING)
)
SELECT game_id, study, variant, players, lineup, seat, bot, win, round,
  if(round = since, up, 0) AS gained, if(round = since, down, 0) AS removed,
  if(round >= since, held, 0) AS poverty
FROM (
  SELECT *, unnest(range(coalesce(start, 0), least(stop, rounds + 1)))::INTEGER AS round
  FROM games JOIN seats USING (game_id) LEFT JOIN spans USING (game_id, seat)
  WHERE game = 'london' AND logged
);

-- view: london_outcomes
-- meaning: How each London player's game came out.
-- column poverty: Poverty when play stops, before final scoring changes it.
-- column final_poverty: The poverty that the penalty is charged on.
-- column penalty: Prestige lost to poverty.
-- column loans: Loans taken in the game.
-- column unpaid_loans: Loans still unpaid after final scoring.
-- column boroughs: Boroughs bought.
-- column runs: Times that the player ran their city.
WITH sums AS (
  SELECT game_id, seat,
    sum(amount) FILTER (kind = 'poverty' AND cause NOT IN ('final_hand', 'relative')) AS poverty,
    sum(amount) FILTER (kind = 'poverty') AS final_poverty,
    sum(-amount) FILTER (kind = 'score' AND cause = 'poverty') AS penalty,
    sum(amount) FILTER (kind = 'loans' AND amount > 0) AS loans,
    sum(amount) FILTER (kind = 'loans') AS unpaid_loans,
    count(*) FILTER (kind = 'borough') AS boroughs,
    count(*) FILTER (kind = 'action') AS runs
  FROM events
  WHERE kind IN ('poverty', 'loans', 'borough') OR cause IN ('poverty', 'run') GROUP BY ALL
)
SELECT game_id, study, variant, players, lineup, seat, bot, score, win,
  coalesce(COLUMNS('^(poverty|final_poverty|penalty|loans|unpaid_loans|boroughs|runs)$'), 0)::BIGINT
FROM games JOIN seats USING (game_id) LEFT JOIN sums USING (game_id, seat)
WHERE game = 'london' AND logged;

-- view: london_holdings
-- meaning: The cards that each London player played, and the boroughs that they bought.
-- column component_table: city_cards or boroughs.
-- column name: The card or borough.
-- column copies: How many of it the player played or bought.
-- column first_round: The round of the first.
SELECT game_id, study, variant, players, lineup, seat, bot, win, component_table, name, copies,
  first_round
FROM (
  SELECT game_id, seat, if(kind = 'borough', 'boroughs', 'city_cards') AS component_table,
    item AS name, count(*)::INTEGER AS copies, min(round) AS first_round
  FROM events WHERE kind = 'borough' OR (kind = 'action' AND cause = 'build') GROUP BY ALL
) JOIN seats USING (game_id, seat) JOIN games USING (game_id) WHERE game = 'london';
