"""Reads the single words of a line: names, gear, dice, numbers and dates."""
