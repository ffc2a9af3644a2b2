"""Reads standing rules. An unknown word is refused, with the nearest one that is known."""
