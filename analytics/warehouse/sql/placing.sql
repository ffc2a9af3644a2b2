-- The costly joins, made once for each new row. They may look back at all of `sheets`, `effects` and `magic`.

-- What a condition does each round is the work of the spell or item that laid it, and no ruling of the GM's.
UPDATE raw.harm SET cause = laid.cause, weapon = laid.name
FROM (
    SELECT h.ordinal, m.cause, m.name
    FROM raw.harm AS h
    ASOF JOIN raw.effects AS e ON e.target = h.target AND e.label = h.weapon AND e.ordinal < h.ordinal
    JOIN raw.magic AS m ON m.position = e.position
    WHERE h.cause = 'condition'
) AS laid
WHERE harm.ordinal = laid.ordinal;

-- Each event's action, and the two whom it concerns as they were at that moment.
CREATE TEMP TABLE places AS
WITH events AS (
    SELECT position, ordinal, who, target FROM raw.attacks
    UNION ALL SELECT position, ordinal, who, target FROM raw.openings
    UNION ALL SELECT position, ordinal, who, target FROM raw.attempts
    UNION ALL SELECT position, ordinal, who, target FROM raw.unknowns
    UNION ALL SELECT position, ordinal, who, target FROM raw.powers
    UNION ALL SELECT position, ordinal, who, target FROM raw.saves
    UNION ALL SELECT position, ordinal, who, target FROM raw.harm
    UNION ALL SELECT position, ordinal, who, target FROM raw.turnings
    UNION ALL SELECT position, ordinal, who, target FROM raw.firings
    UNION ALL SELECT position, ordinal, who, target FROM raw.checks
), concerned AS MATERIALIZED (
    SELECT ordinal, who, name, player, side, secret FROM raw.sheets WHERE who IN (SELECT unnest([who, target]) FROM events)
)
SELECT e.ordinal, a.action, a.session, a.fight, a.round, a.rules,
       e.who AS combatant_id, doer.name AS combatant, doer.player, doer.side,
       e.target AS target_id, other.name AS target, other.player AS target_player, other.side AS target_side,
       a.secret OR coalesce(doer.secret, false) OR coalesce(other.secret, false) AS secret
FROM events AS e
JOIN raw.actions AS a USING (position)
ASOF LEFT JOIN concerned AS doer ON doer.who = e.who AND doer.ordinal <= e.ordinal
ASOF LEFT JOIN concerned AS other ON other.who = e.target AND other.ordinal <= e.ordinal;

CREATE TEMP MACRO placed(events) AS TABLE
SELECT p.* EXCLUDE (ordinal), e.* EXCLUDE (who, target)
FROM query_table(events) AS e JOIN places AS p ON p.ordinal = e.ordinal
ORDER BY e.ordinal;

CREATE OR REPLACE TABLE raw.attacks AS FROM placed('raw.attacks');
CREATE OR REPLACE TABLE raw.openings AS FROM placed('raw.openings');
CREATE OR REPLACE TABLE raw.attempts AS FROM placed('raw.attempts');
CREATE OR REPLACE TABLE raw.unknowns AS FROM placed('raw.unknowns');
CREATE OR REPLACE TABLE raw.powers AS FROM placed('raw.powers');
CREATE OR REPLACE TABLE raw.saves AS FROM placed('raw.saves');
CREATE OR REPLACE TABLE raw.harm AS FROM placed('raw.harm');
CREATE OR REPLACE TABLE raw.turnings AS FROM placed('raw.turnings');
CREATE OR REPLACE TABLE raw.firings AS FROM placed('raw.firings');
CREATE OR REPLACE TABLE raw.checks AS FROM placed('raw.checks');
DROP MACRO TABLE placed;
DROP TABLE places;

-- Whose hand throws a combatant's dice: the GM rolls for all who have no player, outside the party.
CREATE MACRO raw.hand(player, side, name) AS coalesce(player, CASE WHEN side = 'party' THEN name ELSE 'GM' END);

CREATE TABLE raw.dice AS
WITH faces AS (
    SELECT position, ordinal, id, purpose, roller, entered_by, unnest(faces, recursive := true),
           generate_subscripts(faces, 1) AS die
    FROM raw.rolls
), shared AS (
    -- One die for a group is no one member's.
    SELECT id FROM raw.rolls WHERE purpose = 'initiative' GROUP BY id HAVING count(DISTINCT roller) > 1
)
SELECT position, f.ordinal, action, session, fight, round, f.id AS roll, die::INTEGER AS die, purpose,
       CASE WHEN g.id IS NULL THEN s.who END AS combatant_id, CASE WHEN g.id IS NULL THEN s.name END AS combatant,
       CASE WHEN g.id IS NOT NULL THEN raw.hand(NULL, s.side, 'party')
            WHEN s.who IS NOT NULL THEN raw.hand(s.player, s.side, s.name)
            WHEN purpose = 'roll' OR f.roller = 'party' THEN coalesce(f.roller, 'GM')
            ELSE 'GM' END AS roller,
       CASE WHEN g.id IS NULL AND s.who IS NULL AND (purpose = 'roll' OR f.roller = 'party') THEN lower(f.roller) END AS typed,
       source, sides::INTEGER AS sides, value::INTEGER AS face, kept, live,
       live OR source = 'tool' OR f.id NOT IN (SELECT roll FROM raw.typos) AS real,
       a.secret OR coalesce(s.secret, false) AS secret,
       CASE WHEN source = 'table' THEN coalesce(e.player, e.name) END AS entered_by
FROM faces AS f JOIN raw.actions AS a USING (position)
ASOF LEFT JOIN raw.sheets AS s ON s.who = f.roller AND s.position <= f.position
ASOF LEFT JOIN raw.sheets AS e ON e.who = f.entered_by AND e.position <= f.position
LEFT JOIN shared AS g ON g.id = f.id
-- A roll lives on through the versions of its action, and was still thrown only once.
QUALIFY row_number() OVER (PARTITION BY f.id, die ORDER BY live DESC, version DESC, f.ordinal) = 1
ORDER BY f.ordinal, die;

DROP TABLE raw.rolls;
DROP TABLE raw.typos;
