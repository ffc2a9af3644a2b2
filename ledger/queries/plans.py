"""Shows the planned rooms."""

from collections.abc import Iterator, Mapping
from typing import Any

from ledger.game.plans import encounter_in_words
from ledger.model.book import Room
from ledger.text.lines import Line


def document(rooms: Mapping[str, Room]) -> dict[str, Any]:
    """Return the rooms as data, for `--json`."""
    return {
        "rooms": [
            {
                "title": title,
                "monsters": [*map(encounter_in_words, room.encounters)],
                "notes": room.notes,
                "met": room.met,
            }
            for title, room in rooms.items()
        ]
    }


def lines(rooms: Mapping[str, Room]) -> Iterator[Line]:
    """Yield each room's title, monsters and notes."""
    if not rooms:
        yield Line('Nothing is planned. For example: plan "guard room" orc --count 4', "quiet")
    for title, room in rooms.items():
        yield Line(f"{title} (met)", "quiet") if room.met else Line(title, "heading")
        yield from (Line(encounter_in_words(each), depth=1) for each in room.encounters)
        yield from (Line(f"Note: {note}", "notable", 1) for note in room.notes)
