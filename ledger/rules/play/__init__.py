"""A decider for each command, whichever game is played."""
