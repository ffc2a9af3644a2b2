import json

import pytest

from ledger.game import upgrades
from ledger.game.domain import GAME
from ledger.game.notes import Noted
from ledger.kernel import chain
from ledger.kernel.faults import NewerLog


def read(event):
    record = {"seq": 1, "action": 1, "version": 1, "ends": True, "recorded": "", "played": "", "event": event}
    body = json.dumps(record).encode()
    (found,) = chain.checked(GAME.codec, [(1, body, chain.link(b"", body))], 0, b"")
    return found.event


def test_an_old_shape_is_upgraded_a_version_at_a_time_as_it_is_read(monkeypatch):
    made_up = {"type": "Noted", "v": -1, "words": ["the", "door"]}
    with pytest.raises(NewerLog):
        read(made_up)
    monkeypatch.setitem(
        upgrades.UPGRADES.events, ("Noted", -1), lambda old: {"type": "Noted", "line": " ".join(old["words"])}
    )
    monkeypatch.setitem(upgrades.UPGRADES.events, ("Noted", 0), lambda old: {"type": "Noted", "text": old["line"]})
    assert read(made_up) == Noted("the door")
