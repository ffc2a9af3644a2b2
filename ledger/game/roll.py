"""`roll`: any dice, which no rule judges."""

from collections.abc import Sequence
from typing import Literal

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.dice_supply import Ask
from ledger.core.rolls import rolls_of
from ledger.core.transition import GameTransition
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import dice_option
from ledger.declaring.parameters import argument, option
from ledger.dice.notation import parse, tidy
from ledger.model.combatant import FOES, PARTY
from ledger.model.state import State
from ledger.model.words import normalize
from ledger.readers.words import name_matching
from ledger.readers.words.finder import Finder
from ledger.readers.words.matching import matches
from ledger.readers.words.names import new_name

_NAMES_FOR_THE_GM = ("gm", "dm", "referee", FOES)


class Roll(GameCommand, frozen=True, tag="roll"):
    """Roll some dice and record them. Nothing else follows from it."""

    dice: str
    by: str | None = None
    """This is a combatant's id, or anyone else's name."""
    audience: Literal["gm", "players"] | None = None
    """If this is None, the roll is as open as any other action."""

    phase = "bookkeeping"
    rolls = ("roll",)
    allowed_while_choosing = True

    def decide(self, decision: Decision) -> None:
        one = decision.state.find(self.by)
        decision.ask(Ask("roll", self.by, one.name if one else self.by or "", parse(self.dice)))

    def doers(self, state: State) -> Sequence[str | None]:
        return [self.by]

    def is_secret(self, state: State) -> bool:
        return self.audience == "gm"

    def is_meant_for_players(self) -> bool:
        return self.audience == "players"

    def summary(self, step: GameTransition) -> dict[str, object]:
        return {"total": rolls_of(step.version)[0].total}


@play(
    "roll",
    "roll d20 -d 14 --by sly",
    "roll 4d6kh3 --open",
    listed=Listed("Anytime", "Roll any dice", "roll 2d6×10"),
    position=40,
    up_front="by",
    by_players=True,
    prose=True,
)
@argument("expression", nargs=-1, required=True)
@dice_option
@option("--by", metavar="NAME", complete=completions.name, help="A combatant, a player, or anyone.")
@option("--open", "in_the_open", is_flag=True, help="Let the players see it.")
def parse_roll(find: Finder, expression: tuple[str, ...], by: str | None, in_the_open: bool) -> Roll:
    """Roll any dice, or write down a roll: d20, d%, 4d6kh3, 1d8!, 2d6×10, 2-8.

    Only you see it, unless it is --open, or --by someone who is not a foe.
    """
    dice, roller = tidy(" ".join(expression)), _find_roller(find.state, by) if by else None
    if in_the_open:
        return Roll(dice, roller, "players")
    return Roll(dice, roller, "gm" if roller is None or _rolls_for_the_gm(find.state, roller) else None)


def _rolls_for_the_gm(state: State, roller: str) -> bool:
    """Return True if the roller is the GM or a foe, or is a name that may stand for a foe and for none of the party."""
    if one := state.find(roller):
        return one.side != PARTY or one.sheet.secret
    ours = [name for one in state.everyone if one.side == PARTY for name in (one.name, one.sheet.player) if name]
    theirs = [name for one in state.everyone if one.side != PARTY for name in (one.name, one.side)]
    if normalize(roller) in map(normalize, ours):
        return False
    return normalize(roller) in _NAMES_FOR_THE_GM or bool(
        name_matching.find_combatants(roller, [*theirs, *state.secrets.names.values()])
    )


def _find_roller(state: State, typed: str) -> str:
    """Return a combatant's id, a player's name, or else the name as it was typed."""
    on_stage, wanted = state.on_stage.values(), normalize(typed)
    # Any name will do here, so only a whole name matches: Dan is not taken for Daniel.
    for one in on_stage:
        if normalize(one.name) == wanted:
            return one.id
    for one in on_stage:
        if one.sheet.player and normalize(one.sheet.player) == wanted:
            return one.sheet.player
    # A numbered name may still be shortened, as o1 is for orc1.
    numbered = matches(typed, ((one.name, one.id) for one in on_stage)) if typed[-1].isdigit() else []
    return numbered[0] if len(numbered) == 1 else new_name(typed)
