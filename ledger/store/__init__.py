"""The campaign file: one SQLite database, reached through SQLAlchemy Core."""
