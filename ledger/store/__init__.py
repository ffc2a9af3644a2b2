"""A campaign's files: opening them, backups, copies, exports and checks."""
