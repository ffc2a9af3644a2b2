"""Answers `balance`, by putting every weapon on sale through a fixed field of exact duels."""
