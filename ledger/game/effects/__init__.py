"""Carries out everything that is not a blow: whom an effect touches, who saves, and what follows."""
