"""Solves duels exactly, by giving the real deciders every result of every die and solving the game that results."""
