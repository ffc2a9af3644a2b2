"""The game's plain data: the state, combatants, effects and rulebooks."""
