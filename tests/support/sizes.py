"""The big seeded tests are small in `make test`, and of full size in `make proofs`, which sets AFFRAY_FULL_SIZE."""

import os


def sized(small, full):
    return full if os.environ.get("AFFRAY_FULL_SIZE") else small


def only_in_proofs(test):
    """Leave a test out of `make test`. It is for a costly walk-through whose kinds of step others cover."""
    return sized(None, test)
