"""Lists what `stats --per` can group by. It is kept apart from the counting, which loads DuckDB."""

GROUPINGS = ("session", "fight", "combatant", "player", "side", "weapon", "rules")
