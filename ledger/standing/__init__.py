"""Standing rules at work: their vocabulary, whether they apply, with what chance, and their firing."""
