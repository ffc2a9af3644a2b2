"""Puts whole actions into words, from their events' own sentences."""
