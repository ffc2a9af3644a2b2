"""Sheets, sums and rules in a few words, for sentences and looks to build on."""
