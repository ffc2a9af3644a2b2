"""Gives the GM's view of the history, or the players'. Secrets are cut here, and nowhere else."""
