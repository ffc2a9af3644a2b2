"""Decides a campaign's past again: to amend it, or to try other rules on it."""
