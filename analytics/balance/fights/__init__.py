"""Plays whole fights many times by the real rules, and counts the results."""
