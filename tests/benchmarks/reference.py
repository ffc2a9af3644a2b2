"""The yardstick for replay: the `eventsourcing` library, rebuilding one small aggregate from SQLite."""

from pathlib import Path

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Fighter(Aggregate):
    def __init__(self):
        self.hp = 0

    @event("Damaged")
    def damage(self, amount, by):
        self.hp -= amount


def replayer(events):
    """Return a function that replays so many events."""
    for old in Path().glob("reference.sqlite*"):
        old.unlink()
    application = Application({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": "reference.sqlite"})
    fighter = Fighter()
    for _ in range(events - 1):
        fighter.damage(1, "orc")
    application.save(fighter)

    def replay():
        assert application.repository.get(fighter.id).hp == 1 - events

    return replay
