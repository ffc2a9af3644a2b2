"""The game, as a module or a small folder for each feature. `bleeding.py` is a short one to copy."""
