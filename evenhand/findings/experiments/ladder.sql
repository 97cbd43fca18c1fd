-- A line-up of the ladder is named for its two bots, as in 'standard v random'.

-- metric: ladder_win_share
-- meaning: The share of the wins for the first bot named, at a table of the second.
-- unit: share
-- only: competitive
-- reference: fair share
-- compare: baseline
-- matters: 0.1
-- also: headline
SELECT game_id, lineup AS subject, win AS value FROM games JOIN seats USING (game_id)
WHERE starts_with(lineup, bot || ' v ');

-- metric: ladder_team_wins
-- meaning: The share of games that a team of this bot wins.
-- unit: share
-- only: cooperative
-- pool: lineups
-- compare: subject standard, baseline
-- matters: 0.1
-- also: headline
SELECT game_id, bot AS subject, win AS value FROM seats WHERE seat = 0;

-- metric: ladder_team_score
-- meaning: A player's final score, in a team of this bot.
-- unit: points
-- only: cooperative
-- pool: lineups
-- compare: subject standard, baseline
-- also: headline
SELECT game_id, bot AS subject, score AS value FROM seats;
