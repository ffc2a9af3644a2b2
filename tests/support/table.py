"""Plays lines through the rules with no store, so that a test can check the events of each."""

import pytest

from ledger.core.dice_supply import DiceSupply
from ledger.core.presets import preset
from ledger.game.attack.odds import odds
from ledger.game.deciding import decide
from ledger.game.rulebooks import Init
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal
from ledger.model.state import State
from ledger.queries import chances, status
from ledger.readers.settings.rule_changes import from_pairs


class Table:
    """A game in memory. Every die must be typed and used, so a test shows exactly what the rules ask for."""

    def __init__(self, rules="house", *settings, given=""):
        init = Init("Test", from_pairs(preset(rules), settings))
        self.state, self.action, self.notes = decide(State(), init, DiceSupply("1.1"), 1).state, 1, []
        for line in filter(str.strip, given.splitlines()):
            self.do(line)

    def resolve(self, line):
        request = parse_line(line).request
        return request, request.resolve(self.state)

    def do(self, line, unused=""):
        """Play a line, and return its events.

        `unused` lists the typed values that should not be needed, as "4 save 2".
        """
        request, (command, typed, notes) = self.resolve(line)
        supply = DiceSupply(f"{self.action + 1}.1", typed)
        decision = decide(self.state, command, supply, self.action + 1, request.remarks_for(self.state, command))
        assert " ".join(map(str, supply.unused)) == unused
        self.state, self.action, self.notes = decision.state, self.action + 1, notes + decision.notes
        return decision.events

    def refused(self, line):
        with pytest.raises(Refusal) as refusal:
            self.do(line)
        return str(refusal.value)

    def __getitem__(self, name):
        """Return what `status NAME --json` would."""
        (one,) = [one for one in (*self.state.on_stage.values(), *self.state.offstage.values()) if one.name == name]
        return status.document_of(self.state, one)

    @property
    def order(self):
        return status.document(self.state)["order"]

    def odds(self, arguments):
        """Return what `odds ARGUMENTS --json` would."""
        return chances.document(odds(self.state, self.resolve(f"attack {arguments}")[1].command))


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


def only(kind, events):
    (event,) = of(kind, events)
    return event


def terms(modifiers):
    return {each.rule: each.amount for each in modifiers}
