"""Tries a change of rules on a campaign's own fights, with the same dice under both sets of rules."""
