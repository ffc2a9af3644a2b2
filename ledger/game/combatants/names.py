"""Keeping combatants' names apart."""

from collections.abc import Sequence
from itertools import chain, count, islice

from msgspec.structs import replace

from ledger.core.decision import Decision, amount_of
from ledger.core.dice_supply import Ask
from ledger.dice.notation import parse
from ledger.game.combatants.joining import SheetRevised, WrittenOut
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import FOES, PARTY, Combatant, Sheet
from ledger.model.details import Newcomer
from ledger.model.state import State
from ledger.model.words import listed, normalize, noun_for
from ledger.text.quoting import quoted


def names_for(decision: Decision, newcomer: Newcomer) -> list[str]:
    """Return the newcomer's name or, if there is a count, that many numbered names that are free."""
    if newcomer.count is None:
        return [newcomer.name]
    dice = parse(newcomer.count)
    number = dice if isinstance(dice, int) else amount_of(decision.ask(Ask("count", None, "", dice)))
    limits.at_most(limits.COUNT, number, "combatants added at once")
    state = decision.state
    taken = {normalize(one.name) for one in state.everyone if not _name_can_be_reused(state, one)}
    numbered = (f"{newcomer.name}{number}" for number in count(1))
    return list(islice((name for name in numbered if normalize(name) not in taken), max(1, number)))


def claim_name(decision: Decision, who: str, sheet: Sheet) -> None:
    """Make the sheet's name free for its bearer, or refuse.

    Names must differ by more than case, or nobody could type them. A foe off stage who has the name is written out,
    unless they are a prisoner, who is renamed.
    """
    state, name, side = decision.state, normalize(sheet.name), normalize(sheet.side)
    if name in (PARTY, FOES, side):
        raise Refusal(f'"{sheet.name}" is the name of a side.', "Choose another name.")
    for other in state.everyone:
        if other.id == who or normalize(other.name) != name:
            continue
        if other.absence is None:
            raise Refusal(
                f"Someone is already called {other.name}.", "Choose another name, or number them with --count."
            )
        if other.side == PARTY and not other.dead:
            raise Refusal(f"{other.name} is only off stage.", f"Bring them back with: enter {quoted(other.name)}")
        if other.absence == "captive" and not other.dead:
            decision.emit(SheetRevised(other.id, replace(other.sheet, name=_prisoners_name(decision.state, other))))
        else:
            decision.emit(WrittenOut(other.id))


def note_names_taken(decision: Decision, before: State) -> None:
    """Tell the GM if using a name again wrote out someone who was only waiting off stage."""
    gone = (before.offstage[event.who] for event in decision.events if isinstance(event, WrittenOut))
    waiting = [one for one in gone if one.absence == "absent" and (one.fighting if one.left_fight else not one.dead)]
    if waiting:
        names = noun_for(len(waiting), "name")
        taken = f"That takes the {names} of {a_few_names(waiting)}, who had been waiting off stage"
        decision.note(f"{taken} and can no longer `enter`. To keep them, `undo` and use another name.")


def a_few_names(group: Sequence[Combatant]) -> str:
    """Return the names of a group for a note. A long list is cut short with "and 3 more"."""
    return listed([one.name for one in group], most=4)


def _name_can_be_reused(state: State, one: Combatant) -> bool:
    """Return True if they are off stage, and neither a living member of the party nor part of this fight."""
    in_this_fight = state.fight.open and one.left_fight == state.fight.number
    return one.absence is not None and (one.dead or one.side != PARTY) and not in_this_fight


def _prisoners_name(state: State, one: Combatant) -> str:
    """Return a free name for a prisoner whose own is wanted by a newcomer."""
    taken = {normalize(other.name) for other in state.everyone}
    titles = chain(["captive"], (f"captive {number}" for number in count(2)))
    return next(name for title in titles if normalize(name := f"{title} {one.name}"[: limits.NAME]) not in taken)
