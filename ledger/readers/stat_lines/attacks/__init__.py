"""Reads a stat line's attacks and damage into whole routines. Start with `routines`."""
