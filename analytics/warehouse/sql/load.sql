-- The events that the views stand on, from the files that rows.py writes. The raw schema is private.
-- `position` is an action's place in the order of play, and `ordinal` an event's.
-- Each row has a `position` and depends on that action alone, so that what was loaded before can be put in front.
CREATE SCHEMA raw;

CREATE TEMP MACRO source(name, shape) AS TABLE
SELECT position, ordinal, unnest(event)
FROM read_json(getvariable('folder') || '/' || name || '.jsonl', format = 'newline_delimited',
               columns = {position: 'INTEGER', ordinal: 'BIGINT', event: shape});

CREATE TABLE raw.actions AS
SELECT * EXCLUDE (remarks), unnest(remarks)
FROM read_json(getvariable('folder') || '/actions.jsonl', format = 'newline_delimited', columns = {
    position: 'INTEGER', action: 'INTEGER', version: 'INTEGER', live: 'BOOLEAN', session: 'INTEGER', fight: 'INTEGER',
    round: 'INTEGER', rules: 'INTEGER', played: 'TIMESTAMP', command: 'VARCHAR', line: 'VARCHAR',
    done_by: 'INTEGER', clock: 'BIGINT', turns: 'BIGINT',
    remarks: 'STRUCT(label VARCHAR, reason VARCHAR, answers INTEGER, secret BOOLEAN, force BOOLEAN)'});

CREATE TABLE raw.typos AS
SELECT position, roll FROM source('typos', 'STRUCT(roll VARCHAR)');

CREATE TABLE raw.sheets AS
SELECT * EXCLUDE (sheet), unnest(sheet)
FROM source('sheets', 'STRUCT(who VARCHAR, sheet STRUCT(name VARCHAR, side VARCHAR, player VARCHAR, secret BOOLEAN,
    max_hp INTEGER, class_name VARCHAR, level INTEGER, hit_dice STRUCT(whole INTEGER), xp INTEGER, kind VARCHAR))');

CREATE TABLE raw.rolls AS
FROM source('rolls', 'STRUCT(id VARCHAR, purpose VARCHAR, roller VARCHAR, entered_by VARCHAR,
    faces STRUCT(sides SMALLINT, value SMALLINT, source VARCHAR, kept BOOLEAN)[])');

CREATE TABLE raw.attacks AS
SELECT * EXCLUDE (ruling), unnest(ruling)
FROM source('attacks', 'STRUCT(who VARCHAR, target VARCHAR, weapon VARCHAR, missile BOOLEAN,
    ruling STRUCT(roll VARCHAR, total BIGINT, needs BIGINT, passed BOOLEAN, chance BIGINT))');

CREATE TABLE raw.openings AS
FROM source('openings', 'STRUCT(who VARCHAR, target VARCHAR, weapon VARCHAR, maneuvers VARCHAR[])');

CREATE TABLE raw.attempts AS
FROM source('attempts', 'STRUCT(who VARCHAR, target VARCHAR, weapon VARCHAR, kind VARCHAR, succeeded BOOLEAN, chance BIGINT)');

CREATE TABLE raw.spells AS
FROM source('spells', 'STRUCT(who VARCHAR, spell VARCHAR, spell_level INTEGER, caster_level INTEGER, paid_with VARCHAR,
    lost BOOLEAN)');

-- What an effect did to someone, other than harm.
CREATE TABLE raw.effects AS
SELECT position, ordinal, type, who AS target, amount, condition.label,
       list_contains([rule."when" FOR rule IN condition.rules], 'after hit') AS hurts_on_a_hit
FROM source('effects', 'STRUCT(type VARCHAR, who VARCHAR, amount BIGINT,
    condition STRUCT(label VARCHAR, rules STRUCT("when" VARCHAR)[]))');

-- Players are given 0 for what a foe got back. Only a foe's sheet, as they know it, has no `xp`.
UPDATE raw.effects SET amount = NULL
WHERE ordinal IN (
    SELECT e.ordinal FROM raw.effects AS e ASOF JOIN raw.sheets AS s ON s.who = e.target AND s.ordinal <= e.ordinal
    WHERE e.type = 'Healed' AND e.amount = 0 AND s.xp IS NULL
);

CREATE TABLE raw.firings AS
FROM source('firings', 'STRUCT(who VARCHAR, target VARCHAR, weapon VARCHAR, rule VARCHAR, outcome VARCHAR, chance BIGINT, ability BOOLEAN)');

-- The actions that cast a spell or use an item. Players have no name for the spell of someone unseen.
CREATE TABLE raw.magic AS
SELECT position, if(command = 'cast', 'spell', 'item') AS cause, coalesce(spell, item) AS name
FROM raw.actions LEFT JOIN raw.spells USING (position) LEFT JOIN source('uses', 'STRUCT(item VARCHAR)') USING (position)
WHERE command IN ('cast', 'use item');

-- Spells and items are here too, where they allow a save.
CREATE TABLE raw.powers AS
FROM source('powers', 'STRUCT(who VARCHAR, target VARCHAR, power VARCHAR, succeeded BOOLEAN, chance BIGINT)');

-- A power's result comes straight after the save against it.
CREATE TABLE raw.saves AS
SELECT s.position, s.ordinal, s.who, p.who AS target, category, unnest(ruling), p.power AS against
FROM source('saves', 'STRUCT(who VARCHAR, category VARCHAR,
    ruling STRUCT(total BIGINT, needs BIGINT, roll VARCHAR, passed BOOLEAN, chance BIGINT))') AS s
LEFT JOIN raw.powers AS p
    ON p.position = s.position AND p.ordinal = s.ordinal + 1 AND p.target = s.who AND p.succeeded = (NOT s.ruling.passed);

CREATE TABLE raw.harm AS
SELECT h.position, h.ordinal, type, "by" AS who, h.who AS target, amount, coalesce(h.cause, 'attack') AS cause,
       -- A fall is credited to the power or spell that caused it, or else to the weapon of the victim's damage before it.
       CASE WHEN type = 'Damaged' THEN weapon
            WHEN h.cause IN ('poison', 'turning') THEN h.cause
            WHEN h.cause = 'power' THEN p.power
            WHEN h.cause = m.cause THEN m.name
            ELSE lag(weapon) OVER (PARTITION BY h.position, h.who ORDER BY h.ordinal) END AS weapon,
       element, roll
FROM source('harm', 'STRUCT(type VARCHAR, who VARCHAR, "by" VARCHAR, amount BIGINT, cause VARCHAR, weapon VARCHAR,
    element VARCHAR, roll VARCHAR)') AS h
ASOF LEFT JOIN raw.powers AS p ON p.position = h.position AND p.target = h.who AND p.ordinal < h.ordinal
LEFT JOIN raw.magic AS m ON m.position = h.position;

CREATE TABLE raw.in_force AS
SELECT position, rules, unnest(kinds) AS kind FROM source('in_force', 'STRUCT(kinds VARCHAR[])') JOIN raw.actions USING (position);

CREATE TABLE raw.announced AS
FROM source('announced', 'STRUCT(id VARCHAR, purpose VARCHAR, roller VARCHAR, dice VARCHAR)');

-- What an event does not say of its blow is in the attack or the damage just before it.
CREATE TEMP VIEW blows AS
SELECT position, ordinal, who, weapon, false AS announced FROM raw.attacks
UNION ALL
SELECT position, ordinal, who, weapon, coalesce(roll IN (SELECT id FROM raw.announced), false) FROM raw.harm WHERE type = 'Damaged';

-- Players are told of a special only that nothing came of it, but they know their own weapon, and what they announced.
CREATE TEMP TABLE came_to_nothing AS
SELECT a.* REPLACE (b.weapon AS weapon), announced
FROM (FROM raw.attempts WHERE weapon = '' AND NOT succeeded AND kind IN ('knockout', 'bleed')) AS a
ASOF JOIN blows AS b ON b.position = a.position AND b.who = a.who AND b.ordinal < a.ordinal;

UPDATE raw.attempts SET weapon = c.weapon FROM came_to_nothing AS c WHERE attempts.ordinal = c.ordinal;
DELETE FROM raw.attempts WHERE ordinal IN (SELECT ordinal FROM came_to_nothing WHERE announced);

CREATE TABLE raw.unknowns AS
SELECT u.position, u.ordinal, u.who, target, weapon, rule AS kind
FROM source('unknowns', 'STRUCT(rule VARCHAR, who VARCHAR, target VARCHAR)') AS u
ASOF LEFT JOIN blows AS b ON b.position = u.position AND b.who = u.who AND b.ordinal < u.ordinal
UNION ALL SELECT position, ordinal, who, target, weapon, kind FROM came_to_nothing WHERE announced;

DROP TABLE came_to_nothing;
DROP VIEW blows;

CREATE TABLE raw.tallies AS
FROM source('tallies', 'STRUCT(who VARCHAR, word VARCHAR, amount BIGINT, why VARCHAR)');

CREATE TABLE raw.purses AS
SELECT position, ordinal, who, why, unnest(map_keys(change)) AS coin, unnest(map_values(change)) AS amount
FROM source('purses', 'STRUCT(who VARCHAR, why VARCHAR, change MAP(VARCHAR, BIGINT))');

CREATE TABLE raw.turnings AS
SELECT * EXCLUDE (ruling), unnest(ruling)
FROM source('turnings', 'STRUCT(who VARCHAR, target VARCHAR,
    ruling STRUCT(total BIGINT, needs BIGINT, roll VARCHAR, passed BOOLEAN, chance BIGINT))');

CREATE TABLE raw.checks AS
SELECT * EXCLUDE (ruling), NULL::VARCHAR AS target, unnest(ruling)
FROM source('checks', 'STRUCT(who VARCHAR, what VARCHAR,
    ruling STRUCT(total BIGINT, needs BIGINT, roll VARCHAR, passed BOOLEAN, chance BIGINT))');

CREATE TABLE raw.time AS
FROM source('time', 'STRUCT(type VARCHAR, rounds BIGINT, ruling STRUCT(passed BOOLEAN))');

CREATE TABLE raw.shares AS
FROM source('shares', 'STRUCT(who VARCHAR, share BIGINT, modifiers STRUCT(rule VARCHAR, amount BIGINT)[])');

CREATE TABLE raw.levels AS
FROM source('levels', 'STRUCT(who VARCHAR, roll VARCHAR, hp BIGINT)');

-- This is how things stand and not what happened, so it is kept out of the raw schema, which is cached.
CREATE SCHEMA present;
CREATE TABLE present.things AS
SELECT * EXCLUDE (position, ordinal)
FROM source('things', 'STRUCT(combatant_id VARCHAR, combatant VARCHAR, player VARCHAR, side VARCHAR, thing VARCHAR,
    number BIGINT, place VARCHAR, charges INTEGER, cursed BOOLEAN, known_as VARCHAR)');

CREATE TABLE present.disputes AS
SELECT * EXCLUDE (position, ordinal)
FROM source('disputes', 'STRUCT(action INTEGER, ruling INTEGER, combatant_id VARCHAR, combatant VARCHAR, player VARCHAR,
    text VARCHAR, outcome VARCHAR, settled_by INTEGER, reason VARCHAR)');

CREATE TABLE raw.items AS
FROM source('items', 'STRUCT(who VARCHAR, item VARCHAR, change BIGINT)');

DROP MACRO TABLE source;
