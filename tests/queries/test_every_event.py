"""Tests what a new event or command must come with."""

import gc

import pytest
from msgspec import Struct

from ledger.core.command import GameCommand
from ledger.core.event import GameEvent, changes_nothing
from ledger.model.redacted import only


@pytest.fixture
def forgotten():
    """Collect garbage afterwards, since a refused class stays among its base's subclasses until then."""
    yield
    gc.collect()


def test_an_event_cannot_be_declared_without_its_reducer_its_players_rule_and_its_sentence(forgotten):
    with pytest.raises(TypeError, match="The event Sneezed lacks for_players and tell"):

        class Sneezed(GameEvent, frozen=True, tag="Sneezed"):
            apply = changes_nothing


def test_a_command_cannot_be_declared_without_its_decider(forgotten):
    with pytest.raises(TypeError, match="The command Sneeze lacks decide"):

        class Sneeze(GameCommand, frozen=True, tag="sneeze"):
            pass


def test_a_field_is_hidden_until_it_is_named():
    class Grown(Struct):
        old: str
        new: str
        newer: int = 0

    assert only(Grown("a", "b", 3), "old") == Grown("a", None, 0)
