"""What the book holds, by name: the built-in entries and the GM's own. `book` reads what each says."""
