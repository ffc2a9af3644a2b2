"""Players' seats, and the actions that they propose or are asked about. None of this is in the log."""
