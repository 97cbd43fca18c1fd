-- These read the table `trials`, where only a few pairs of components were tried.

-- metric: pair_effect
-- meaning: What having both adds to a player's chance to win, beyond what each adds without the other.
-- unit: share difference
-- reference: 0
SELECT game_id, item AS subject, value FROM trials WHERE measure = 'pair win';

-- metric: pair_lead
-- meaning: What having both adds to a player's final lead, beyond what each adds without the other.
-- unit: points
-- reference: 0
SELECT game_id, item AS subject, value FROM trials WHERE measure = 'pair lead';
