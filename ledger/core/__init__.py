"""What every feature of the game is built from: its base classes, and the helpers for deciding, hiding and telling."""
