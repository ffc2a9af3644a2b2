"""Reads a GM's own entries for the book from TOML, spreadsheets and pasted stat blocks."""
