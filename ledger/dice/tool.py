"""The tool's own dice."""

import os
from collections.abc import Callable
from hashlib import blake2b


def fresh_seed() -> str:
    return os.urandom(16).hex()


def seeded(seed: str, action: str) -> Callable[[int, int, int], int]:
    """Each face follows from the seed, the action and its position, so one seed does not repeat one d20 all night."""

    def face(roll: int, die: int, sides: int) -> int:
        digest = blake2b(f"{seed}/{action}/{roll}/{die}".encode(), digest_size=16).digest()
        return int.from_bytes(digest) % sides + 1

    return face
