"""Gathers what happened in a session, as data. `walk.py` gathers it, and `shapes.py` defines the types."""
