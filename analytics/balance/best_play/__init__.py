"""Plays a side sensibly in a simulated fight, by rules of thumb over the odds that the rules give."""
