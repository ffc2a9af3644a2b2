"""The lines that the durability proofs play."""

from contextlib import contextmanager
from unittest import mock

from ledger.readers.words.splitting import line_of

CAST = """
init --set breakage=off
add Brom --class fighter --level 3 --hp 18 --armor chain --wield sword
add orc --hd 1 --ac 6 --hp 900 --wield mace
hurt orc 1
"""
ANY_TIME = (
    "meet rat AC 9, HD 1 --count 1 --side party",
    "cast Brom bless Brom --scroll --level 4",
    "explore 2",
    "award Brom --xp 50",
    "give Brom 3 torches",
    "plan cellar ghoul --count 2",
)
"""These can follow the cast in any order, and any number of times, while there is no fight."""


def delve(folder):
    """Return lines that can be played once, in this order, after the combatants have been added."""
    book = folder / "book.toml"
    book.write_text('[monsters]\nghast = { like = "ghoul", stats = "HD 4" }\n', encoding="utf-8")
    return [
        line_of(["book", "load", str(book)]),
        "plan crypt ghast --count 2",
        "explore 2",
        "meet crypt",
        "cast Brom fireball ghast1 --scroll --level 5",
        "give Brom 3 torches",
        "award Brom --xp 9000",
        "level Brom",
    ]


@contextmanager
def snapshots_every(events):
    """Take snapshots that often, so that a short log has some, and an amendment has some to make again."""
    with (
        mock.patch("ledger.kernel.event_store.SNAPSHOT_EVERY", events),
        mock.patch("ledger.kernel.taking_snapshots._REFILL_EVERY", 2),
    ):
        yield
