"""B/X, OD&D and Whitebox, and the house rules that stand on them."""
