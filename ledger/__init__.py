"""Private: the campaign log's events, rules, store and command line. The public API is the `affray` package."""

__version__ = "2.0.0"
