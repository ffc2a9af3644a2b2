"""Applies the changes that standing rules make to a figure or to dice."""

from collections.abc import Callable, Iterable
from typing import get_args

from msgspec.structs import replace

from ledger.dice.formula import Dice, Formula, Twice, exploding, with_each_die
from ledger.dice.notation import parse
from ledger.model import limits
from ledger.model.rulings import Modifier
from ledger.model.standing import Change, How

_MOST_DICE = 40
_SIZES = (2, 3, 4, 6, 8, 10, 12, 20)
_ORDER = {how: at for at, how in enumerate(get_args(How))} | {"subtract": get_args(How).index("add")}
_RESULTS: dict[How, Callable[[int, int], int]] = {
    "set": lambda figure, amount: amount,
    "add": lambda figure, amount: figure + amount,
    "subtract": lambda figure, amount: figure - amount,
    "multiply": lambda figure, amount: figure * amount,
    "divide": lambda figure, amount: figure // amount if amount else 0,
    "at least": max,
    "at most": min,
}


def changes_to(figure: str, changes: Iterable[Change]) -> list[Change]:
    """Return the changes to one figure in the order in which they apply: set, added to, multiplied, and bounded."""
    found = [change for change in changes if change.figure == figure]
    return sorted(_unstacked(found), key=lambda change: _ORDER[change.how]) if len(found) > 1 else found


def _unstacked(changes: list[Change]) -> list[Change]:
    """Return the changes with only the largest bonus and the largest penalty of those that spells give."""
    of_spells = [change for change in changes if change.of_a_spell and change.how in ("add", "subtract")]
    if len(of_spells) < 2:
        return changes
    lowest, *_, highest = sorted(of_spells, key=lambda change: changed_figure(0, [change]))
    kept = [change for change in changes if change not in of_spells]
    if changed_figure(0, [lowest]) < 0:
        kept.append(lowest)
    if changed_figure(0, [highest]) > 0:
        kept.append(highest)
    return kept


def last_set(figure: str, changes: Iterable[Change]) -> Change | None:
    """Return the change that has the last word on a figure that can only be set, if there is one."""
    found = changes_to(figure, changes) if changes else None
    return found[-1] if found else None


def changed_figure(figure: int, changes: Iterable[Change]) -> int:
    """Return the figure after those changes, in the order given. What is multiplied by 0 stays 0."""
    for change in changes:
        if change.how == "multiply" and change.amount == 0:
            return 0
        figure = min(limits.NUMBER, _RESULTS[change.how](figure, change.amount))
    return figure


def as_terms(name: str, figure: int, changes: Iterable[Change]) -> tuple[Modifier, ...]:
    """Return what each change to the figure of that name adds to it, as a modifier."""
    terms = []
    for change in changes_to(name, changes) if changes else ():
        was, figure = figure, changed_figure(figure, [change])
        if figure != was:
            terms.append(Modifier(change.rule, figure - was))
    return tuple(terms)


def summed_terms(name: str, figure: int, changes: Iterable[Change]) -> tuple[Modifier, ...]:
    """Return the same as `as_terms`, with one modifier for each key. All marks share a key."""
    totals: dict[str, int] = {}
    for term in as_terms(name, figure, changes):
        totals[term.rule] = totals.get(term.rule, 0) + term.amount
    return tuple([Modifier(rule, amount) for rule, amount in totals.items() if amount])


def changed_dice(name: str, dice: Formula, changes: Iterable[Change]) -> Formula:
    """Return the dice after the changes to the roll of that name."""
    for change in changes_to(name, changes) if changes else ():
        dice = _changed_once(dice, change)
    return dice


def _changed_once(dice: Formula, change: Change) -> Formula:
    if isinstance(dice, Twice):
        is_undone = change.how in ("best", "worst") and dice.lowest != (change.how == "worst")
        if change.how in ("best", "worst"):
            return dice.formula if is_undone else dice
        return replace(dice, formula=_changed_once(dice.formula, change))
    match change.how:
        case "set":
            return parse(change.dice) if change.dice else change.amount
        case "add" | "subtract":
            steps = change.amount if change.how == "add" else -change.amount
            return with_each_die(dice, lambda die: replace(die, sides=_resized(die.sides, steps)))
        case "multiply":
            return with_each_die(dice, lambda die: _more_of(die, change.amount))
        case "explode":
            return exploding(dice)
        case "best" | "worst":
            return Twice(dice, lowest=change.how == "worst")
    return dice


def _resized(sides: int, steps: int) -> int:
    """Return the die that is so many sizes larger or smaller. One that is not a usual size stays as it is."""
    return _SIZES[min(len(_SIZES) - 1, max(0, _SIZES.index(sides) + steps))] if sides in _SIZES else sides


def _more_of(die: Dice, times: int) -> Dice:
    count = max(die.count, min(_MOST_DICE, die.count * max(1, times)))
    return replace(die, count=count, keep=die.keep and min(count, die.keep * max(1, times)))
