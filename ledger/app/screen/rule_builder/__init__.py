"""Builds a standing rule from lists, on the Rules page, and shows what it would do."""
