"""What standing rules do in the game: their deeds and rolls, the actions that they offer, and circumstances."""
