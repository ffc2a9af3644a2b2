"""The SQLite file that a log lives in: its tables, and the connection to it."""
