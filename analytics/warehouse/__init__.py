"""Loads the history into DuckDB, behind the public SQL views."""
