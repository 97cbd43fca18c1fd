-- view: guild_party_games
-- meaning: Each game of Guild Party, with its difficulty and how far down the spawn track it got.
-- column difficulty: The switch difficulty.
-- column difficulty_model: The reading of difficulty: tracks or start_row.
-- column track: The spawn track in use, as the table spawn_tracks numbers it. 5 is the printed one.
-- column first_step: The step of round 1.
-- column last_step: The last step carried out. A win comes before its round's step.
-- column longest: The rounds that the game would last if it ran to the end of its track.
-- column is_focus: Whether no variant of the study has a difficulty nearer to the one that plays
--   the whole printed track. Rounds and cards are measured closely only there.
WITH settings AS (
  SELECT study, variant,
    any_value(value) FILTER (switch = 'difficulty') AS level,
    any_value(value) FILTER (switch = 'difficulty_model') AS difficulty_model
  FROM rules WHERE study IN (SELECT study FROM games WHERE game = 'guild_party') GROUP BY ALL
), readings AS (
  SELECT study, variant, difficulty_model, level::INTEGER AS difficulty,
    if(difficulty_model = 'tracks', difficulty, 5) AS track,
    if(difficulty_model = 'tracks', 1, difficulty) AS first_step,
    rank() OVER (PARTITION BY study ORDER BY abs(track - 5) + first_step) = 1 AS is_focus
  FROM settings
), tracks AS (
  SELECT study, variant, cells['difficulty'] AS number, count(*)::INTEGER AS steps
  FROM components WHERE component_table = 'spawn_tracks' GROUP BY ALL
)
SELECT game_id, study, variant, players, lineup, logged, difficulty, difficulty_model, track,
  rounds, won, end_reason, first_step, first_step + rounds - 1 - won::INTEGER AS last_step,
  steps - first_step + 1 AS longest, is_focus
FROM games JOIN readings USING (study, variant) JOIN tracks USING (study, variant)
WHERE game = 'guild_party' AND number = track::VARCHAR;

-- view: guild_party_quests
-- meaning: Each time that a quest came into play in Guild Party, and what became of it.
-- column quest: The quest's name.
-- column rarity: common, rare or legendary.
-- column arrived: The round in which it came, or 0 for set-up.
-- column departed: The round in which it left play. Null if it never did.
-- column fate: completed, replaced (by a chaos step or an ability), or remained.
WITH moves AS (
  SELECT game_id, item AS quest, cause AS rarity, kind, round AS arrived,
    lead(round) OVER turns AS departed, lead(kind, 1, 'remained') OVER turns AS fate
  FROM events WHERE kind IN ('appeared', 'completed', 'replaced')
  WINDOW turns AS (PARTITION BY game_id, item ORDER BY seq)
)
SELECT game_id, study, variant, players, lineup, quest, rarity, arrived, departed, fate
FROM moves JOIN games USING (game_id) WHERE game = 'guild_party' AND kind = 'appeared';

-- view: guild_party_board
-- meaning: The quests in play at the end of each round of Guild Party, after any spawn.
-- column commons: Common quests in play.
-- column rares: Rare quests in play.
-- column legendaries: Legendary quests in play.
-- column quests: All quests in play.
WITH grid AS (
  SELECT game_id, study, variant, players, lineup, won, unnest(range(rounds + 1))::INTEGER AS round
  FROM games WHERE game = 'guild_party' AND logged
), changes AS (
  SELECT game_id, round, cause AS rarity, if(kind = 'appeared', 1, -1) AS change
  FROM events WHERE kind IN ('appeared', 'completed', 'replaced')
), by_round AS (
  SELECT game_id, round, sum(change) FILTER (rarity = 'common') AS c,
    sum(change) FILTER (rarity = 'rare') AS r, sum(change) FILTER (rarity = 'legendary') AS l
  FROM changes GROUP BY ALL
)
SELECT grid.*, sum(coalesce(c, 0)) OVER so_far::INTEGER AS commons,
  sum(coalesce(r, 0)) OVER so_far::INTEGER AS rares,
  sum(coalesce(l, 0)) OVER so_far::INTEGER AS legendaries,
  sum(coalesce(c, 0) + coalesce(r, 0) + coalesce(l, 0)) OVER so_far::INTEGER AS quests
FROM grid LEFT JOIN by_round USING (game_id, round)
WINDOW so_far AS (PARTITION BY game_id ORDER BY round ROWS UNBOUNDED PRECEDING);

-- view: guild_party_guilds
-- meaning: Each Guild Party player's first Guild Master, and how the guild grew.
-- column master: The Guild Master dealt at set-up.
-- column early_exp: Experience gained in the first four rounds.
-- column levelled_in: The round in which a Guild Master first flipped. Null if none did.
-- column second_master: The second Guild Master. Null if none came.
WITH guilds AS (
  SELECT game_id, seat,
    any_value(item) FILTER (kind = 'guild_master' AND amount = 1) AS master,
    coalesce(sum(amount) FILTER (kind = 'exp' AND round <= 4), 0)::INTEGER AS early_exp,
    min(round) FILTER (kind = 'levelled') AS levelled_in,
    any_value(item) FILTER (kind = 'guild_master' AND amount = 2) AS second_master
  FROM events WHERE kind IN ('guild_master', 'exp', 'levelled') GROUP BY ALL
)
SELECT game_id, study, variant, players, lineup, seat, won, master, early_exp, levelled_in,
  second_master
FROM guilds JOIN games USING (game_id) WHERE game = 'guild_party';
