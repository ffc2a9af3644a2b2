"""Statistics and reports, from the history as corrected."""
