-- metric: loss
-- meaning: The share of games that the team loses.
-- unit: share
-- compare: switch difficulty, switch difficulty_model, switch chaos_steps, players
-- also: headline
SELECT game_id, NOT won AS value FROM games;

-- metric: loss_of_bot
-- meaning: The share of games lost by a team with this bot in every seat.
-- unit: share
-- only: equal lineups
-- pool: lineups
-- compare: subject standard, subject novice
SELECT game_id, bot AS subject, NOT won AS value FROM games JOIN seats USING (game_id)
WHERE seat = 0;

-- metric: survival
-- meaning: The share of games not lost by the end of a round. A game that is won stays so.
-- unit: share
-- deals: 10000
SELECT game_id, step, won OR step < rounds AS value
FROM (SELECT game_id, won, rounds, unnest(range(longest + 1)) AS step FROM guild_party_games);

-- metric: won_by_round
-- meaning: The share of games won by the end of a round.
-- unit: share
-- deals: 10000
SELECT game_id, step, won AND step >= rounds AS value FROM (
  SELECT game_id, won, rounds, unnest(range(longest + 1)) AS step
  FROM guild_party_games WHERE is_focus
);

-- metric: killing_step
-- meaning: The share of all games that are lost at this step of the spawn track.
-- unit: share
-- deals: 10000
-- step: step
SELECT game_id, step, NOT won AND step = last_step AS value FROM (
  SELECT game_id, won, last_step, unnest(range(first_step, first_step + longest)) AS step
  FROM guild_party_games
);

-- metric: overrun_share
-- meaning: The share of the losses that come from the limit on quests, not the end of the track.
-- unit: share
-- reference: 0.5
SELECT game_id, end_reason = 'overrun' AS value FROM guild_party_games WHERE is_focus AND NOT won;

-- metric: chaos_reach
-- meaning: The share of games in which step 11 is carried out.
-- unit: share
SELECT game_id, last_step >= 11 AS value FROM guild_party_games;

-- metric: chaos_recovery
-- meaning: The share that is won, of the games in which this step is carried out.
-- unit: share
-- step: step
SELECT game_id, step, won AS value FROM guild_party_games, (VALUES (11), (12)) steps(step)
WHERE last_step >= step;

-- metric: chaos_replaced
-- meaning: The quests that this step replaces, in the games in which it is carried out.
-- unit: quests
-- step: step
SELECT game_id, amount AS step, count(*) FILTER (kind = 'replaced') AS value
FROM events WHERE kind IN ('step', 'replaced') AND amount IN (11, 12) GROUP BY ALL;

-- metric: board_by_result
-- meaning: The quests in play at the end of a round, in the games that last so long.
-- unit: quests
-- deals: 1000
SELECT game_id, if(b.won, 'won', 'lost') AS subject, round AS step, quests AS value
FROM guild_party_board b JOIN guild_party_games USING (game_id) WHERE is_focus;

-- metric: board_by_rarity
-- meaning: The quests of one rarity in play at the end of a round, in the games that last so long.
-- unit: quests
-- deals: 1000
SELECT game_id, unnest(['common', 'rare', 'legendary']) AS subject, round AS step,
  unnest([commons, rares, legendaries]) AS value
FROM guild_party_board JOIN guild_party_games USING (game_id) WHERE is_focus;

-- metric: master_wins
-- meaning: The share of games won by the team of a player who is dealt this Guild Master.
-- unit: share
-- compare: subject any Guild Master
SELECT game_id, unnest([master, 'any Guild Master']) AS subject, g.won AS value
FROM guild_party_guilds g JOIN guild_party_games USING (game_id) WHERE is_focus;

-- metric: master_exp
-- meaning: The experience gained in the first four rounds by a player dealt this Guild Master.
-- unit: experience
-- compare: subject any Guild Master
SELECT game_id, unnest([master, 'any Guild Master']) AS subject, early_exp AS value
FROM guild_party_guilds JOIN guild_party_games USING (game_id) WHERE is_focus;

-- metric: quest_edge
-- meaning: How often a quest in play is completed, less the same for the others of its rarity in
--   the same game. Quests that the last spawn brings are left out.
-- unit: share difference
-- pool: players
-- reference: 0
WITH chances AS (
  SELECT game_id, quest, rarity, (fate = 'completed')::INTEGER AS completed
  FROM guild_party_quests JOIN guild_party_games USING (game_id)
  WHERE is_focus AND arrived < rounds
)
SELECT game_id, quest AS subject,
  completed - (sum(completed) OVER peers - completed) / nullif(count(*) OVER peers - 1, 0) AS value
FROM chances WINDOW peers AS (PARTITION BY game_id, rarity);

-- metric: turn_share
-- meaning: The share of a player's whole actions that are of this kind.
-- unit: share
WITH turns AS (
  SELECT game_id, if(cause = 'done', 'pass', cause) AS taken
  FROM events JOIN guild_party_games USING (game_id) WHERE kind = 'turn' AND is_focus
)
SELECT game_id, subject, taken = subject AS value FROM turns,
  unnest(['scout', 'onboard', 'contract', 'sell', 'trade', 'regroup', 'pass']) kinds(subject);
