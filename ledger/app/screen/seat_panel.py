"""What a seated player's phone offers. It is all worked out from what the players know."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ledger.app.screen import buttons, trying
from ledger.app.screen.aiming import Aiming, Pick, aiming
from ledger.app.screen.buttons import Button
from ledger.app.screen.forms import form_for
from ledger.app.seats.vetting import COMMANDS
from ledger.app.seats.waiting import ForASeat, is_one_die, roll_in_words
from ledger.core import levels, turns
from ledger.core.dice_supply import DiceSupply, MissingRoll
from ledger.core.presets import tables_of
from ledger.game.deciding import decide
from ledger.grammar.forms import Form
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant
from ledger.model.state import State
from ledger.readers.words import splitting


class FirstDie(NamedTuple):
    """An attack that is aimed, and lacks only its first die."""

    target: str
    text: str
    lines: dict[str, str]
    """The line to propose for each face. It is empty if the roll takes several dice, which are asked for later."""
    plain: str
    """The line with no die in it."""
    rolled: str
    """The line that lets Affray roll."""


class SeatPanel(NamedTuple):
    """What one of a seat's characters can do."""

    one: Combatant
    attack: Aiming | None
    targets: list[Combatant]
    first_die: FirstDie | None
    buttons: list[Button]
    can_prepare: bool


def seat_panel(seat: ForASeat, known: State, who: str, picks: Sequence[Pick], target: str) -> SeatPanel | None:
    """Return the panel of the character who is chosen, or else of the first who is yet to act.

    It is None if they are dead or have something waiting.
    """
    chosen = [each for each in seat.characters if each.id == who]
    yet_to_act = [each for each in seat.characters if each.fighting and not turns.has_acted(known, each)]
    one = next(iter(chosen or yet_to_act or seat.characters), None)
    if one is None or one.dead or any(one.id in each.doers and not each.has_lapsed for each in seat.own):
        return None
    attack = aiming(known, [one], picks)
    aims = attack.aims if attack else {}
    offered = (each for row in buttons.of_one(known, one).values() for each in row)
    theirs = (each for each in offered if splitting.words(each.line)[0] in COMMANDS)
    return SeatPanel(
        one,
        attack,
        [each for each in known.on_stage.values() if each.id in aims],
        _first_die(known, one, known.on_stage[target], aims[target])
        if target in aims.keys() & known.on_stage.keys()
        else None,
        [each for each in theirs if each.opens_form or trying.is_allowed(known, each.line)],
        not known.fight.open and any(levels.slots_left(tables_of(known.rules), one)),
    )


def _first_die(known: State, one: Combatant, target: Combatant, aim: Button) -> FirstDie:
    def with_face(face: str) -> str:
        words = splitting.words(aim.line)
        return splitting.line_of([*words[:3], face, *words[3:]])

    text, faces = "", range(0)
    with suppress(Refusal):
        try:
            decide(known, trying.command_of(known, aim.line), DiceSupply(""), 0)
        except MissingRoll as missing:
            if missing.ask.roller == one.id and is_one_die(missing.ask):
                text, faces = roll_in_words(known, missing.ask), range(1, missing.sides + 1)
    return FirstDie(target.name, text, {str(face): with_face(str(face)) for face in faces}, aim.line, with_face("_"))


def seat_form(start: str, known: State) -> Form:
    """Return the form that finishes a seat's line. Its only options are for a scroll and the off hand."""
    if next(iter(splitting.words(start)), "") not in COMMANDS:
        raise Refusal("That is for the GM.", "Use one of the buttons.")
    form = form_for(start, known)
    fields = [each for each in form.fields if not each.prefix or each.name in ("scroll", "offhand")]
    return form._replace(fields=fields, about="")
