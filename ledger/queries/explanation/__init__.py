"""One action, explained so that a player can follow it."""
