"""Counts how often things really happened, and who rolled well."""
