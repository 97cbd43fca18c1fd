-- metric: poverty_curve
-- meaning: Poverty held at the end of a round, in the games that last so long.
-- unit: poverty
-- also: quantiles
-- deals: 2000
SELECT game_id, if(win > 0, 'winners', 'the rest') AS subject, round AS step, poverty AS value
FROM london_poverty;

-- metric: poverty_curve_all
-- meaning: Poverty held by any player at the end of a round, in the games that last so long.
-- unit: poverty
-- also: quantiles
-- deals: 2000
SELECT game_id, round AS step, poverty AS value FROM london_poverty;

-- metric: poverty_curve_by_bot
-- meaning: Poverty held by this bot at the end of a round, in the games that last so long.
-- unit: poverty
-- only: mixed lineups
-- deals: 2000
SELECT game_id, bot AS subject, round AS step, poverty AS value FROM london_poverty;

-- metric: closing_poverty
-- meaning: Poverty held when play stops, before final scoring.
-- unit: poverty
-- compare: baseline
-- also: headline
SELECT game_id, poverty AS value FROM london_outcomes;

-- metric: closing_poverty_by_result
-- meaning: Poverty held when play stops, by winners and by the rest.
-- unit: poverty
-- compare: subject the rest
-- also: headline
SELECT game_id, if(win > 0, 'winners', 'the rest') AS subject, poverty AS value
FROM london_outcomes;

-- metric: poverty_gained
-- meaning: Poverty that a player gains from one cause, over a game.
-- unit: poverty
-- per: logged seat
SELECT game_id, cause AS subject, amount AS value FROM events WHERE kind = 'poverty' AND amount > 0;

-- metric: poverty_removed
-- meaning: Poverty that one cause takes from a player, over a game.
-- unit: poverty
-- per: logged seat
SELECT game_id, cause AS subject, -amount AS value FROM events WHERE kind = 'poverty' AND amount < 0;

-- metric: poverty_penalty
-- meaning: Prestige that a player loses to poverty at the end.
-- unit: prestige
-- compare: baseline
-- also: quantiles
SELECT game_id, penalty AS value FROM london_outcomes;

-- metric: win_by_poverty
-- meaning: The share of the win taken by players who hold this much poverty when play stops.
-- unit: share
-- step: poverty
SELECT game_id, poverty AS step, win AS value FROM london_outcomes;

-- metric: win_by_poverty_rank
-- meaning: The share of the win taken by the player with the least poverty, or the most.
-- unit: share
-- reference: fair share
SELECT game_id, if(poverty = least, 'least poverty', 'most poverty') AS subject, win AS value
FROM london_outcomes JOIN (
  SELECT game_id, min(poverty) AS least, max(poverty) AS most FROM london_outcomes GROUP BY ALL
) USING (game_id)
WHERE least < most AND poverty IN (least, most);

-- metric: loans_taken
-- meaning: Loans that a player takes, over a game.
-- unit: loans
-- compare: baseline
SELECT game_id, loans AS value FROM london_outcomes;

-- metric: win_by_loans
-- meaning: The share of the win taken by players who took this many loans.
-- unit: share
-- reference: fair share
SELECT game_id, CASE loans WHEN 0 THEN '0 loans' WHEN 1 THEN '1 loan' ELSE '2 or more' END AS subject,
  win AS value
FROM london_outcomes;

-- metric: card_edge
-- meaning: The win share of the players who played this card, less a fair share.
-- unit: share difference
-- only: equal lineups
-- pool: players
-- reference: 0
SELECT game_id, name AS subject, win - 1 / players AS value
FROM london_holdings WHERE component_table = 'city_cards';

-- metric: borough_edge
-- meaning: The win share of the players who bought this borough, less a fair share.
-- unit: share difference
-- only: equal lineups
-- pool: players
-- reference: 0
SELECT game_id, name AS subject, win - 1 / players AS value
FROM london_holdings WHERE component_table = 'boroughs';

-- metric: card_use
-- meaning: The share of a card's copies that are played in a game.
-- unit: share
-- only: equal lineups
-- pool: players
-- per: logged game
SELECT game_id, name AS subject, copies / in_deck AS value
FROM london_holdings JOIN (
  SELECT variant, study, name, cells['count']::INTEGER AS in_deck
  FROM components WHERE component_table = 'city_cards'
) USING (study, variant, name)
WHERE component_table = 'city_cards'
UNION ALL  -- so that a card that nobody plays is listed too
SELECT game_id, name, 0 FROM games JOIN components USING (study, variant)
WHERE deal = 0 AND logged AND component_table = 'city_cards' AND cells['kind'] != 'pauper'
  AND cells['count'] != '0';

-- metric: borough_use
-- meaning: The share of games in which this borough is bought.
-- unit: share
-- only: equal lineups
-- pool: players
-- per: logged game
SELECT game_id, name AS subject, 1 AS value FROM london_holdings WHERE component_table = 'boroughs'
UNION ALL  -- so that a borough that nobody buys is listed too
SELECT game_id, name, 0 FROM games JOIN components USING (study, variant)
WHERE deal = 0 AND logged AND component_table = 'boroughs';
