-- These read the table `trials`, which only the logs of an impact study have.
-- Its measure is 'taken' in games that are only watched. The other measures are those of the
-- branched games that format 1 has, whose findings would now come from findings/worth/.
-- A subject is the kind of component and its name, with the character 31 between.

-- metric: component_effect
-- meaning: What having it adds to a player's chance to win, against going without.
-- unit: share difference
-- also: headline
SELECT game_id, category || chr(31) || item AS subject, value
FROM trials WHERE measure = 'win' AND category != 'actions';

-- metric: component_lead
-- meaning: What having it adds to a player's final lead over their best rival, or to a team's score.
-- unit: points
SELECT game_id, category || chr(31) || item AS subject, value
FROM trials WHERE measure = 'lead' AND category != 'actions';

-- metric: component_take_rate
-- meaning: Of the players who could take it at some point in a game, the share who do.
-- unit: share
SELECT game_id, category || chr(31) || item AS subject, value FROM trials WHERE measure = 'taken';

-- metric: component_offered
-- meaning: The share of players, or of co-operative teams, who could take it at some point.
-- unit: share
-- per: game
SELECT game_id, category || chr(31) || item AS subject, count(*) / if(won IS NULL, players, 1) AS value
FROM trials JOIN games USING (game_id) WHERE measure = 'taken' GROUP BY game_id, subject, won, players;

-- metric: component_round
-- meaning: The round in which a player who takes it first does.
-- unit: rounds
SELECT game_id, category || chr(31) || item AS subject, round AS value FROM trials;

-- metric: action_worth
-- meaning: The chance to win that one player loses when this kind of action is banned for them.
-- unit: share difference
-- reference: 0
SELECT game_id, item AS subject, value FROM trials WHERE measure = 'win' AND category = 'actions';

-- metric: pair_hint
-- meaning: A rough first look at what two components add to the lead together, beyond what they add apart. Only the surest few are kept, so each is likely to be too large.
-- unit: points
SELECT game_id, item AS subject, value FROM trials WHERE measure = 'pair lead';
