"""The campaign log: its events, rules, store and command line."""

__version__ = "1.0.0"
