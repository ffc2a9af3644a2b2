"""Reads the files that a GM saves."""
