"""Tells the whole campaign, or a run of sessions, as a book. `chapters.py` says what it holds."""
