-- The party's dead by name, the number of foes slain, and the party's tallies.
WITH dead AS (
    FROM falls WHERE outcome = 'died' AND session BETWEEN $first AND $last AND ($secrets OR NOT secret)
), gains AS (
    SELECT word, sum(amount)::BIGINT AS amount FROM tallies
    WHERE side = 'party' AND session BETWEEN $first AND $last AND ($secrets OR NOT secret)
    GROUP BY word
)
SELECT (SELECT list(target ORDER BY action, target) FROM dead WHERE target_side = 'party') AS ours,
       (SELECT count(*) FROM dead WHERE target_side <> 'party') AS foes,
       (SELECT list({word: word, amount: amount} ORDER BY word <> 'xp', word <> 'gp', word) FROM gains) AS tallies
