"""Declares how a command is typed. The terminal's grammar and the screen's forms are both made from this."""
