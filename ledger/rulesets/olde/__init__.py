"""Holds the rules of Dungeons of Olde."""
