"""Reads a pasted stat line or block into a `StatBlock`, without needing a campaign. Start with `reading`."""
