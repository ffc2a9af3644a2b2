"""The commands that the rules do not decide, such as queries, corrections and work on files."""
