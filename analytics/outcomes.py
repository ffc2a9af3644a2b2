"""What is counted, in the history and in simulated fights alike."""

OUTCOMES = ("disarm", "break", "knockout", "bleed", "breakage")
