"""Keeping combatants' names apart."""

from collections.abc import Sequence
from itertools import chain, count, islice

from msgspec.structs import replace

from ledger.core.decision import Decision
from ledger.dice.notation import parse
from ledger.game.combatants.joining import SheetRevised, WrittenOut
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import FOES, PARTY, Combatant, Sheet
from ledger.model.details import Newcomer
from ledger.model.state import State
from ledger.model.words import listed, normalize
from ledger.text.quoting import quoted


def names_for(decision: Decision, newcomer: Newcomer) -> list[str]:
    """Return the newcomer's name or, if there is a count, that many numbered names that are free."""
    if newcomer.count is None:
        return [newcomer.name]
    number = decision.amount("count", parse(newcomer.count))
    limits.at_most(limits.COUNT, number, "combatants added at once")
    state = decision.state
    taken = {normalize(one.name) for one in state.everyone if not _name_can_be_reused(state, one)}
    numbered = (f"{newcomer.name}{number}" for number in count(1))
    return list(islice((name for name in numbered if normalize(name) not in taken), max(1, number)))


def claim_name(decision: Decision, who: str, sheet: Sheet) -> None:
    """Make the sheet's name free for its bearer, or refuse.

    Names must differ by more than case, or nobody could type them. A prisoner who has the name is renamed, and so is a
    foe who is waiting off stage. Any other foe off stage is dead or beaten, and is written out.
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
            _rename(decision, other, "captive")
        elif _is_waiting(other):
            _rename(decision, other, "earlier")
        else:
            decision.emit(WrittenOut(other.id))


def a_few_names(group: Sequence[Combatant]) -> str:
    """Return the names of a group for a note. A long list is cut short with "and 3 more"."""
    return listed([one.name for one in group], most=4)


def _name_can_be_reused(state: State, one: Combatant) -> bool:
    """Return True if they are off stage, and neither a living member of the party nor part of this fight."""
    in_this_fight = state.fight.open and one.left_fight == state.fight.number
    return one.absence is not None and (one.dead or one.side != PARTY) and not in_this_fight


def _is_waiting(one: Combatant) -> bool:
    """Return True for someone off stage who is alive, and was not beaten in a fight."""
    return one.absence == "absent" and (one.fighting if one.left_fight else not one.dead)


def _rename(decision: Decision, one: Combatant, title: str) -> None:
    """Free someone's name by putting a title before it, with a number if that too is taken."""
    taken = {normalize(other.name) for other in decision.state.everyone}
    titles = chain([title], (f"{title} {number}" for number in count(2)))
    name = next(name for each in titles if normalize(name := f"{each} {one.name}"[: limits.NAME]) not in taken)
    decision.emit(SheetRevised(one.id, replace(one.sheet, name=name)))
