"""Private: statistics and reports, from the history as corrected. The public API is the `affray` package."""
