"""Checks house rules and applies them to a rulebook."""
