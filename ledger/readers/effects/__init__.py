"""The one grammar of effects, which monsters, spells, items and standing rules share."""
