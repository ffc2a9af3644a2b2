"""Reads the fields of a combatant's sheet, for `add`, `meet`, `set` and rosters."""
