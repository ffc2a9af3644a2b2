"""Seeded random play. `test_random_play.py` says what each file is for."""
