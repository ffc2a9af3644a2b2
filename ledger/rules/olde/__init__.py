"""Dungeons of Olde."""
