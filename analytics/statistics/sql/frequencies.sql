-- Attempts are pooled within each group. {groups} is a list of columns, each followed by a comma.
WITH deeds AS (
    SELECT {doer}, 'hit' AS kind, 1 AS attempts, hit::INTEGER AS successes, chance AS expected
    FROM attacks WHERE roll IS NOT NULL
    UNION ALL BY NAME
    SELECT {doer}, kind, 1 AS attempts, succeeded::INTEGER AS successes, chance AS expected FROM attempts
    UNION ALL BY NAME
    SELECT {doer}, 'power' AS kind, power, 1 AS attempts, succeeded::INTEGER AS successes, chance AS expected
    FROM (SELECT *, power AS weapon FROM powers)
    UNION ALL BY NAME
    SELECT {doer}, 'check:' || what AS kind, 1 AS attempts, passed::INTEGER AS successes, chance AS expected
    FROM (SELECT *, NULL::VARCHAR AS weapon FROM checks WHERE roll IS NOT NULL)
    UNION ALL BY NAME
    SELECT {doer}, 'rule:' || rule AS kind, 1 AS attempts, fired::INTEGER AS successes, chance AS expected
    FROM firings WHERE NOT ability AND outcome <> 'unknown'
    UNION ALL BY NAME
    SELECT {doer}, 'rule:' || rule AS kind, 1 AS unknown FROM firings WHERE NOT ability AND outcome = 'unknown'
    UNION ALL BY NAME
    SELECT {doer}, kind, 1 AS unknown FROM unknowns
    UNION ALL BY NAME
    SELECT {doer}, kind, 1 AS opportunities FROM opportunities
    UNION ALL BY NAME
    SELECT {doer}, CASE WHEN cause IN ('hurt', 'condition') THEN 'ruled_damage' ELSE 'damage_dealt' END AS kind,
           amount AS total
    FROM damage
    UNION ALL BY NAME
    SELECT {target}, 'damage_taken' AS kind, amount AS total FROM damage
    UNION ALL BY NAME
    SELECT {doer}, CASE WHEN cause IN ('hurt', 'condition', 'ruling') THEN 'ruled_falls'
                        WHEN outcome = 'died' THEN 'kills' ELSE 'felled' END AS kind, 1 AS total
    FROM falls WHERE outcome <> 'knocked out'
    UNION ALL BY NAME
    SELECT {target}, 'falls' AS kind, 1 AS total FROM falls
), in_force AS (
    SELECT rules AS of_rules, kind FROM raw.in_force
    UNION SELECT rules, unnest(['hit', 'power']) FROM (SELECT DISTINCT rules FROM raw.actions)
), by_session AS MATERIALIZED (
    -- The one pass over the log. The names keep these apart from a group's own `session` or `rules`.
    SELECT {groups} session AS of_session, rules AS of_rules, kind, power, sum(opportunities) AS opportunities,
           sum(attempts) AS attempts, sum(successes) AS successes, sum(unknown) AS unknown, sum(total) AS total,
           fsum(expected) AS expected, count(expected) = count(attempts) AS is_known
    FROM deeds
    WHERE session BETWEEN $first AND $last
    GROUP BY ALL
), scoped AS (
    SELECT s.*, f.kind IS NOT NULL AS allowed
    FROM by_session AS s LEFT JOIN in_force AS f USING (of_rules, kind)
), pooled AS (
    SELECT {groups} kind, power,
           coalesce(sum(opportunities), 0)::BIGINT AS opportunities, coalesce(sum(attempts), 0)::BIGINT AS attempts,
           coalesce(sum(successes), 0)::BIGINT AS successes, coalesce(sum(unknown), 0)::BIGINT AS unknown,
           -- Unknown, unless every chance is known.
           if(bool_and(is_known), round(coalesce(fsum(expected), 0), 9), NULL) AS expected,
           -- What the GM forced while its rule was off has no attack rolls to be set against.
           coalesce(sum(successes) FILTER (allowed), 0)::BIGINT AS allowed_successes,
           round(coalesce(fsum(expected) FILTER (allowed), 0), 9) AS allowed_expected,
           coalesce(sum(total), 0)::BIGINT AS total
    FROM scoped
    GROUP BY ALL
), rolled AS (
    -- The attack rolls made while each rule was on.
    SELECT {groups} in_force.kind, sum(attempts)::BIGINT AS rolls, count(DISTINCT of_session) AS sessions
    FROM by_session JOIN in_force USING (of_rules)
    WHERE by_session.kind = 'hit'
    GROUP BY ALL
)
SELECT * FROM (FROM rolled UNION ALL BY NAME FROM pooled)
-- A kind's rolls come before its attempts.
ORDER BY {groups} kind, rolls NULLS LAST, power
