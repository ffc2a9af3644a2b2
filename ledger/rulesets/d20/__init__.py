"""Holds the rules of the d20 games: B/X, OD&D and White Box, with their house rules."""
