"""Measures how often weapons break by chance, and finds the scale that would give another rate."""
