"""Events and states as sentences, for the terminal and the reports alike."""
