"""`light`: torches and lanterns. A light is a condition, so `Unmarked` tells of its going out."""

from typing import Literal

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import OneOf, argument
from ledger.game.effects.applying import EffectSource, apply
from ledger.game.effects.conditions import Unmarked
from ledger.game.supplies import use_up
from ledger.kernel.refusal import Refusal
from ledger.model.effects import Effect, Span
from ledger.model.ids import Id
from ledger.model.standing import Condition
from ledger.model.tables import OIL, TORCH
from ledger.readers.words.finder import Finder

_FUEL = {"torch": TORCH, "lantern": OIL}


class Light(GameCommand, frozen=True, tag="light"):
    """Light a torch or a lantern, or put it out. A light is a condition that lasts as long as its fuel."""

    who: Id
    source: Literal["torch", "lantern"] | None
    """If this is None, their light is put out."""

    def decide(self, decision: Decision) -> None:
        (one,) = decision.living((self.who,))
        if self.source is None:
            if not (lit := [mark for mark in one.marks if mark.light]):
                raise Refusal(f"{one.name} has no light to put out.", "`status` shows who has.")
            # A spell of light is put out only if there is no flame.
            for mark in [mark for mark in lit if mark.label in _FUEL] or lit:
                decision.emit(Unmarked(one.id, mark.label))
            return
        tables = decision.tables()
        use_up(decision, one, _FUEL[self.source])
        turns = tables.torch_turns if self.source == "torch" else tables.lantern_turns
        burning = Effect(condition=Condition(self.source, light=True), lasts=Span(str(turns), "turns"))
        apply(decision, burning, [one], EffectSource(None))


@play(
    "light",
    "light odo lantern",
    "light brom out",
    listed=Listed("Exploring", "Light a torch or lantern", "light brom torch"),
    position=20,
)
@argument("name", complete=completions.name)
@argument(
    "source",
    type=OneOf(("torch", "lantern", "out"), lamp="lantern", off="out"),
    default="torch",
    metavar="[torch|lantern|out]",
)
def parse_light(find: Finder, name: str, source: Literal["torch", "lantern", "out"]) -> Light:
    """Light a torch or a lantern, or put it out. It uses a torch or a flask of oil, if theirs are counted."""
    return Light(find.one(name), None if source == "out" else source)
