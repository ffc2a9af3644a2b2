"""Weapons and shields: holding them, losing them, and getting them back."""
