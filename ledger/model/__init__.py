"""Commands, events, state and the rulebook: data only."""
