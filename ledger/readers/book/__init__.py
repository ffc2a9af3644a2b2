"""The book of monsters, spells, items and wandering tables.

An entry goes through two stages. Reading turns its text into figures, once, and those are stored. Building turns the
figures of an entry and of those that it is like into a monster, a spell, an item or a table, and reads no text.
"""
