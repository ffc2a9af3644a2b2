"""Attacks. A ruleset strikes each blow; this is what is the same in every game."""
