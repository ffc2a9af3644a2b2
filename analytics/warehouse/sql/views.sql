-- The public views. All but `actions` and `dice` hold only the history as corrected.
-- In the players' views, whatever they may not know is null. Their events have '' for the weapon of someone unseen.

-- An event with its action, and with the one whom it concerns as they were at that moment.
CREATE MACRO raw.owned(events) AS TABLE
SELECT a.action, a.session, a.fight, a.round, e.who AS combatant_id, s.name AS combatant, s.player, s.side,
       a.secret OR s.secret AS secret, e.* EXCLUDE (who)
FROM query_table(events) AS e
JOIN raw.actions AS a USING (position)
ASOF JOIN raw.sheets AS s ON s.who = e.who AND s.ordinal <= e.ordinal
ORDER BY e.ordinal;

CREATE MACRO raw.adjustment(modifiers, name) AS list_sum([0] || [m.amount FOR m IN modifiers IF m.rule = name])::BIGINT;

-- The 95% Wilson interval's lower end for a sign of -1, and its upper end for 1.
CREATE MACRO wilson(successes, attempts, sign) AS
    CASE WHEN attempts > 0 THEN least(1, greatest(0,
        (successes + 1.920729410347062 + sign * 1.959963984540054
            * sqrt(successes::DOUBLE * (attempts - successes) / attempts + 0.960364705173531))
        / (attempts + 3.841458820694124)))::DOUBLE END;

CREATE VIEW actions AS
SELECT action, version, live, position, session, fight, round, rules, played, command, line, label, reason, answers,
       secret, force AS forced
FROM raw.actions;
COMMENT ON VIEW actions IS 'Each version of each action. Those with live = false were undone or amended away.';

CREATE VIEW combatants AS
SELECT who AS id, name, side, player, class_name AS class, CASE WHEN class_name IS NOT NULL THEN level END AS level,
       CASE WHEN class_name IS NULL THEN hit_dice.whole END AS hit_dice, max_hp, xp, s.secret,
       split_part(who, '.', 1)::INTEGER AS added, kind
FROM raw.sheets AS s JOIN raw.actions USING (position)
WHERE live
QUALIFY ordinal = max(ordinal) OVER (PARTITION BY who)
ORDER BY added, split_part(who, '.', 2)::INTEGER;
COMMENT ON VIEW combatants IS 'Everyone who was ever added, as last known. `kind` is the monster that they were met as.';

CREATE VIEW attacks AS
SELECT * EXCLUDE (position, ordinal, roll, passed, chance) REPLACE (nullif(weapon, '') AS weapon),
       roll, passed AS hit, chance / 1e12 AS chance
FROM raw.attacks;
COMMENT ON VIEW attacks IS 'Each blow. `roll` is null for one that hit without a roll, and `total` for one announced as a word.';

CREATE VIEW opportunities AS
SELECT * EXCLUDE (position, ordinal, maneuvers), unnest(maneuvers) AS kind FROM raw.openings;
COMMENT ON VIEW opportunities IS 'Each hit on which a disarm or a break was allowed, taken or not.';

CREATE VIEW attempts AS
SELECT * EXCLUDE (position, ordinal, chance) REPLACE (nullif(weapon, '') AS weapon), chance / 1e12 AS chance
FROM raw.attempts;
COMMENT ON VIEW attempts IS 'Each try at a disarm, break, knockout, bleed or breakage, with its exact chance.';

CREATE VIEW firings AS
SELECT * EXCLUDE (position, ordinal, chance), outcome = 'fired' AS fired, chance / 1e12 AS chance FROM raw.firings;
COMMENT ON VIEW firings IS 'Each time that a house `rule`, or an `ability` of `combatant`, could have fired, with its exact chance. `outcome` is fired, failed, declined, or unknown if a roll was announced without its face.';

CREATE VIEW unknowns AS
SELECT * EXCLUDE (position, ordinal) FROM raw.unknowns;
COMMENT ON VIEW unknowns IS 'Each time that a knockout, bleed or breakage went untried because a roll was announced without its face.';

CREATE VIEW announced AS
WITH terms AS (
    SELECT *, unnest(regexp_extract_all(replace(dice, 'd%', 'd100'), '\d*d\d+')) AS term FROM raw.announced
)
SELECT action, session, fight, round, t.id AS roll, purpose, s.who AS combatant_id, s.name AS combatant,
       CASE WHEN s.who IS NOT NULL THEN raw.hand(s.player, s.side, s.name)
            WHEN purpose = 'roll' OR t.roller = 'party' THEN coalesce(t.roller, 'GM') ELSE 'GM' END AS roller,
       coalesce(try_cast(split_part(term, 'd', 1) AS INTEGER), 1) AS dice, split_part(term, 'd', 2)::INTEGER AS sides,
       a.secret OR coalesce(s.secret, false) AS secret
FROM terms AS t JOIN raw.actions AS a USING (position)
ASOF LEFT JOIN raw.sheets AS s ON s.who = t.roller AND s.position <= t.position
QUALIFY t.ordinal = min(t.ordinal) OVER (PARTITION BY t.id)
ORDER BY t.ordinal;
COMMENT ON VIEW announced IS 'Each roll given as `hit` or `=5`, whose faces are not in `dice`: so many `dice` of so many `sides`.';

CREATE VIEW powers AS
SELECT * EXCLUDE (position, ordinal, chance), chance / 1e12 AS chance FROM raw.powers AS p
WHERE position NOT IN (SELECT position FROM raw.magic)
  -- The extra damage of an enchanted weapon comes as a power of its wielder's.
  AND NOT EXISTS (FROM raw.effects AS e WHERE e.hurts_on_a_hit AND e.target = p.combatant_id AND e.label = p.power)
ORDER BY ordinal;
COMMENT ON VIEW powers IS 'Each time that a power reached someone who was open to it. It succeeded unless they saved. Spells and items are not powers.';

CREATE VIEW saves AS
SELECT * EXCLUDE (position, ordinal, target_id, target, target_player, target_side, chance, against),
       chance / 1e12 AS chance, against, target_id AS attacker_id, target AS attacker
FROM raw.saves;
COMMENT ON VIEW saves IS 'Each saving throw by `combatant`. If a power, spell or item called for it, `against` names it and `attacker` its user.';

CREATE VIEW checks AS
SELECT * EXCLUDE (position, ordinal, target_id, target, target_player, target_side, chance), chance / 1e12 AS chance
FROM raw.checks;
COMMENT ON VIEW checks IS 'Each `check` by `combatant`, and `what` it was for. It passes with a `total` at or under what it `needs`.';

CREATE VIEW damage AS
SELECT * EXCLUDE (position, ordinal, type, roll) FROM raw.harm WHERE type = 'Damaged';
COMMENT ON VIEW damage IS 'Each loss of hit points, except to a drain. `combatant` caused it, so bleeding goes to whoever opened the wound.';

CREATE VIEW falls AS
SELECT * EXCLUDE (position, ordinal, type, amount, element, roll),
       CASE type WHEN 'Died' THEN 'died' WHEN 'KnockedOut' THEN 'knocked out' ELSE 'collapsed' END AS outcome
FROM raw.harm WHERE type <> 'Damaged';
COMMENT ON VIEW falls IS 'Each time that `target` died, was knocked out, or collapsed.';

CREATE VIEW tallies AS
SELECT action, session, fight, combatant_id, combatant, player, side, word, amount, secret,
       coalesce(why, 'tally') AS why
FROM raw.owned('raw.tallies');
COMMENT ON VIEW tallies IS 'Each entry of XP, treasure or anything else. What is paid or got by `buy`, `sell` and `pay` is in `money`.';

CREATE VIEW money AS
WITH coins(coin, copper) AS (VALUES ('pp', 500), ('gp', 100), ('ep', 50), ('sp', 10), ('cp', 1)),
changes AS (
    SELECT position, ordinal, who, why, coin, amount FROM raw.purses
    UNION ALL SELECT position, ordinal, who, coalesce(why, 'tally'), word, amount FROM raw.tallies
), entries AS (
    SELECT position, ordinal, who, why, sum(amount * copper) AS copper
    FROM changes JOIN coins USING (coin) GROUP BY ALL
)
SELECT a.action, a.session, e.who AS combatant_id, if(e.who IS NULL, 'fund', s.name) AS combatant, s.player,
       if(e.who IS NULL, 'party', s.side) AS side, a.secret OR coalesce(s.secret, false) AS secret, e.why,
       copper / 100 AS gp, sum(copper) OVER (PARTITION BY e.who ORDER BY e.ordinal) / 100 AS total_gp
FROM entries AS e
JOIN raw.actions AS a USING (position)
ASOF LEFT JOIN raw.sheets AS s ON s.who = e.who AND s.ordinal <= e.ordinal
ORDER BY e.ordinal;
COMMENT ON VIEW money IS 'Each change to a purse, as its worth in `gp`, and the `total_gp` after it. The party''s fund has no `combatant_id`. `why` is award, gift, tally, purchase, sale, payment, wages or town.';

CREATE VIEW experience AS
SELECT t.* EXCLUDE (position, ordinal, word, amount, why), coalesce(why, 'tally') AS why, share,
       CASE WHEN share IS NOT NULL THEN raw.adjustment(modifiers, 'hireling') END AS hireling,
       CASE WHEN share IS NOT NULL THEN raw.adjustment(modifiers, 'prime_requisite') END AS prime_requisite,
       CASE WHEN share IS NOT NULL THEN raw.adjustment(modifiers, 'one_level') END AS one_level,
       amount, (sum(amount) OVER (PARTITION BY combatant_id ORDER BY t.ordinal))::BIGINT AS total
FROM (FROM raw.owned('raw.tallies')) AS t
LEFT JOIN raw.shares AS s ON s.position = t.position AND s.who = t.combatant_id
WHERE word = 'xp'
ORDER BY t.ordinal;
COMMENT ON VIEW experience IS 'Each change of XP, and the `total` after it. In an award, `amount` is the `share` plus the three adjustments; `one_level` is what was cut to stop short of a second level.';

CREATE VIEW levels AS
SELECT l.* EXCLUDE (position, ordinal, roll, hp), class_name AS class, level, roll, hp, max_hp
FROM (FROM raw.owned('raw.levels')) AS l
ASOF JOIN raw.sheets AS s ON s.who = l.combatant_id AND s.ordinal <= l.ordinal
ORDER BY l.ordinal;
COMMENT ON VIEW levels IS 'Each level gained by `level`, with the `hp` that it brought.';

CREATE VIEW items AS
SELECT * EXCLUDE (position, ordinal), (sum(change) OVER (PARTITION BY combatant_id, item ORDER BY ordinal))::BIGINT AS total
FROM raw.owned('raw.items')
ORDER BY ordinal;
COMMENT ON VIEW items IS 'Each time that a counted thing was gained, handed over or used up, and the `total` left.';

CREATE VIEW things AS FROM present.things;
COMMENT ON VIEW things IS 'All that each one has now. Its `place` is held, worn or carried, and `known_as` is what players take it for.';

CREATE VIEW disputes AS
SELECT action, session, fight, round, d.* EXCLUDE (action)
FROM present.disputes AS d JOIN (SELECT action, session, fight, round FROM raw.actions WHERE live) USING (action)
ORDER BY action;
COMMENT ON VIEW disputes IS 'Each dispute of a `ruling`. `outcome` is waiting, upheld, amended or voided, and `reason` is what the GM said in the action `settled_by`.';

CREATE VIEW spells AS
WITH results AS (
    SELECT position, count(DISTINCT target) FILTER (type NOT IN ('Spared', 'Saved')) AS affected,
           count(*) FILTER (type = 'Spared') AS spared, count(*) FILTER (type = 'Saved') AS saved,
           sum(amount) FILTER (type = 'Damaged') AS damage, sum(amount) FILTER (type = 'Healed') AS healing,
           bool_or(type = 'Healed' AND amount IS NULL) AS healing_is_hidden
    FROM (SELECT position, type, target_id AS target, amount FROM raw.harm
          UNION ALL SELECT position, type, target, amount FROM raw.effects
          UNION ALL SELECT position, 'Saved', combatant_id, NULL FROM raw.saves WHERE passed)
    GROUP BY position
)
SELECT s.* EXCLUDE (position, ordinal)
           -- Players do not know a foe's level, how it paid, or who was out of its spell's reach.
           REPLACE (CASE WHEN caster_level IS NOT NULL THEN paid_with END AS paid_with),
       coalesce(affected, 0) AS affected, CASE WHEN caster_level IS NOT NULL THEN coalesce(spared, 0) END AS spared,
       coalesce(saved, 0) AS saved, coalesce(damage, 0)::BIGINT AS damage,
       if(healing_is_hidden, NULL, coalesce(healing, 0))::BIGINT AS healing
FROM (FROM raw.owned('raw.spells')) AS s LEFT JOIN results USING (position)
ORDER BY ordinal;
COMMENT ON VIEW spells IS 'Each spell cast, and what it did at once. `paid_with` is slot, scroll or nothing. The `spared` were out of its reach; one who `saved` for half is `affected` too.';

CREATE VIEW turnings AS
SELECT * EXCLUDE (position, ordinal, passed, chance),
       -- Players see who flees, and not whose number was reached.
       CASE WHEN chance IS NOT NULL THEN passed END AS passed, chance / 1e12 AS chance,
       CASE WHEN EXISTS (FROM raw.harm AS h WHERE h.position = t.position AND h.target_id = t.target_id) THEN 'destroyed'
            WHEN EXISTS (FROM raw.effects AS e WHERE e.position = t.position AND e.target = t.target_id AND type <> 'Spared')
            THEN 'turned' ELSE 'unmoved' END AS outcome
FROM raw.turnings AS t
ORDER BY ordinal;
COMMENT ON VIEW turnings IS 'Each undead that a cleric tried to turn. `outcome` is turned, destroyed or unmoved, as is one against whom the roll `passed` but the hit dice ran out.';

CREATE VIEW time AS
SELECT action, session, fight, round, secret, command AS kind,
       (count(*) FILTER (type = 'RoundBegan') + coalesce(sum(t.rounds), 0))::BIGINT AS rounds, clock, turns,
       if(present.for_players(), NULL, count(ruling.passed)) AS wandering_checks,
       bool_or(ruling.passed) AS monsters_came
FROM raw.time AS t JOIN raw.actions USING (position)
GROUP BY position, action, session, fight, round, secret, command, clock, turns
ORDER BY position;
COMMENT ON VIEW time IS 'Each action that moved the clock, by so many `rounds`. `kind` is round, wait, explore, travel or rest. `clock` (in rounds) and `turns` are the time after it. `monsters_came` is null if there was no check.';

CREATE VIEW dice AS
WITH players AS (
    -- `roll --by ada` is free text, and means the player Ada.
    SELECT lower(player) AS folded, min(player) AS player FROM raw.sheets GROUP BY ALL
)
SELECT d.* EXCLUDE (position, ordinal, typed) REPLACE (coalesce(p.player, roller) AS roller)
FROM raw.dice AS d LEFT JOIN players AS p ON p.folded = d.typed
ORDER BY ordinal, die;
COMMENT ON VIEW dice IS 'Each face thrown, once. `real` is false for a typo that was undone or amended. `entered_by` is the player who entered it from a seat, or their character if no player is named. It is null if the GM did, or Affray rolled.';
