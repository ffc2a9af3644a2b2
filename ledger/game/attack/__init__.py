"""The parts of an attack that are the same in every game. The ruleset strikes each blow."""
