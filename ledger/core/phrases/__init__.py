"""Short phrases for sheets, sums and rules, which events' sentences and queries are built from."""
