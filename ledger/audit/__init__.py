"""Settling disputes: explain an action, decide the past again, and amend it."""
