"""Which steps someone was involved in, for `log --who`."""

from collections.abc import Collection, Iterable
from operator import itemgetter

from ledger.core.rolls import rolls_of
from ledger.core.transition import GameTransition, involved_in
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import PARTY, Combatant
from ledger.model.state import State
from ledger.model.words import listed, normalize
from ledger.readers.words import name_matching
from ledger.readers.words.matching import nearest


class LookFurther(Exception):
    """Raised if more of the log must be read, since a name that was cut short may be someone's whole name there."""


def taking_part_in(step: GameTransition) -> list[str]:
    """Return the ids of all who took part in an action, or rolled in it."""
    return [*involved_in(step.version), *(roll.roller for roll in rolls_of(step.version) if roll.roller)]


def names_of(one: Combatant) -> list[str]:
    """Return the names that `--who` may know them by: their own, their player's and their side's."""
    return [name for name in (one.name, one.sheet.player, one.side) if name]


def involving(steps: Iterable[GameTransition], text: str, earlier: Collection[str] | None) -> list[GameTransition]:
    """Return the steps that involve whoever had that name, player or side at the time, or came to have it later.

    `earlier` is every name that was in use before these steps, or None if that is not known.
    """
    found, state = list[tuple[list[str], GameTransition]](), State()
    borne: dict[tuple[str, str], int] = {}
    """For each name and id, the last of `found` in which they went together."""

    def meet(group: Iterable[Combatant | None]) -> None:
        for one in filter(None, group):
            borne.update({(name, one.id): len(found) for name in names_of(one)})

    for step in steps:
        involved = taking_part_in(step)
        meet([*map(step.find, involved), *map(step.before.find, involved)])
        found.append((involved, step))
        state = state if step.struck else step.after
    # Dan must not be taken for Daniel just because he has done nothing lately.
    meet(one for one in state.everyone if one.absence is None or one.side == PARTY)
    known = dict.fromkeys(name for name, _ in borne)
    names = meant(text, dict.fromkeys([*known, *sorted(earlier or ())]), partly=earlier is None)
    until = {who: last for (name, who), last in sorted(borne.items(), key=itemgetter(1)) if name in names}
    return [step for position, (ids, step) in enumerate(found) if any(position <= until.get(who, -1) for who in ids)]


def meant(text: str, known: Collection[str], partly: bool = False) -> set[str]:
    """Return the known names that the text stands for. Raise Refusal if there are none, or it is ambiguous.

    With `partly`, the known names may be incomplete, so anything short of a sure match raises LookFurther.
    """
    every = text.endswith("*")
    names = name_matching.find_starred(text[:-1], known) if every else name_matching.find_combatants(text, known)
    certain = any(
        normalize(name).startswith(normalize(text[:-1])) if every else normalize(name) == normalize(text)
        for name in names
    )
    if partly and not certain:
        raise LookFurther
    if not every and len(set(map(normalize, names))) > 1 and (kind := name_matching.find_one_kind(text, known)):
        return set(kind)
    if not names:
        raise Refusal(f'Nobody in that part of the log is called "{text}".', nearest(text, known))
    if not every and len(set(map(normalize, names))) > 1:
        raise Refusal(
            f'"{text}" could be {listed(names, "or")}.', f"Type more of the name, or {text}* for all of them."
        )
    return set(names)
