"""Things that are more than a count: gaining and losing them, wearing them, their charges, and what they seem to be."""
