"""Dice: their notation, where faces come from, and exact chances."""
