"""How the damage of one hit is worked out. One object gives both the amount for a roll and the chances of each."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.changes import changed_dice, changed_figure, changes_to, summed_terms
from ledger.dice.chances import spread, top_face
from ledger.dice.formula import Formula, Sum, Twice, dice_in, with_each_die
from ledger.dice.notation import parse
from ledger.model.attack import AttackDetails
from ledger.model.rulings import Modifier, total_of
from ledger.model.standing import Change

AT_LEAST_ONE = Modifier("least_damage", 1)


class DamagePlan(Struct, frozen=True):
    """The damage is (dice + terms + extra dice), no less than `least`, then × times, and then the `changes`."""

    dice: Formula | None
    """None if a rule leaves nothing to roll."""
    terms: tuple[Modifier, ...]
    times: int = 1
    least: Modifier = AT_LEAST_ONE
    extra: tuple[Change, ...] = ()
    """Dice that rules add or take away."""
    each_die: tuple[Change, ...] = ()
    changes: tuple[Change, ...] = ()

    def with_rules(self, changes: Sequence[Change]) -> "DamagePlan":
        """Return the plan as standing rules change it."""
        if not changes or self.dice is None:
            return self
        own, dice = changes_to("damage", changes), changed_dice("damage dice", self.dice, changes)
        fixed = _fixed_amount(dice, changes)
        added = [change for change in own if change.how in ("add", "subtract")]
        after = (*(change for change in own if change.how != "set" and change not in added),)
        is_nothing = changed_figure(1_000, after) == 0
        return replace(
            self,
            dice=None if fixed or is_nothing else dice,
            terms=(*fixed, *self.terms),
            extra=() if is_nothing else tuple(change for change in added if change.dice),
            each_die=tuple(changes_to("each die", changes)),
            changes=after,
        )

    def per_die(self, faces: Sequence[int]) -> tuple[Modifier, ...]:
        """Return what rules add to or take from the dice one by one. No die comes to less than 1."""
        terms = []
        for change in self.each_die:
            was, faces = sum(faces), [max(1, changed_figure(face, [change])) for face in faces]
            terms.append(Modifier(change.rule, sum(faces) - was))
        return tuple(term for term in terms if term.amount)

    def even_faces(self, shown: int) -> list[int]:
        """Return faces that would give that total, for a roll whose own are not known."""
        once = self.dice.formula if isinstance(self.dice, Twice) else self.dice
        count = max(1, sum(dice.keep or dice.count for dice in dice_in(once or 0)))
        return [(shown + at) // count for at in range(count)]

    def amount(self, shown: int, extra: int = 0) -> int:
        """Return the damage when the blow's own dice show that total, and the extra dice add so much."""
        terms = self.terms + self.per_die(self.even_faces(shown)) if self.each_die else self.terms
        amount = max(self.least.amount, shown + extra + total_of(terms)) * self.times
        return max(0, changed_figure(amount, self.changes)) if self.changes else amount

    def top(self) -> tuple[int, Fraction] | None:
        """Return the total when the blow's own dice show their highest faces, with its chance."""
        return None if self.dice is None else top_face(self.dice)

    def outcomes(self) -> Iterator[tuple[Fraction, int, int]]:
        """Yield each way that the dice can fall: its chance, the total of the blow's own dice, and the damage."""
        signed = tuple((1 if change.how == "add" else -1, parse(change.dice)) for change in self.extra)
        own, extra = spread(self.dice or 0), spread(Sum(signed))
        for shown, ways in own.ways.items():
            for more, more_ways in extra.ways.items():
                yield Fraction(ways * more_ways, own.out_of * extra.out_of), shown, self.amount(shown, more)


def halving(attack: AttackDetails) -> tuple[Change, ...]:
    """Return the change that halves the damage, if the GM asked for it."""
    return (Change("gm", "damage", "divide", 2),) if attack.half else ()


def added_by_rules(changes: Sequence[Change]) -> tuple[Modifier, ...]:
    """Return the plain numbers that rules add to a hit's damage. They go among the blow's own terms."""
    if not changes:
        return ()
    return summed_terms("damage", 0, [each for each in changes if each.how in ("add", "subtract") and not each.dice])


def _fixed_amount(dice: Formula, changes: Sequence[Change]) -> tuple[Modifier, ...]:
    """Return the term that a rule puts in place of the roll, if one does."""
    fixed = [Modifier(each.rule, each.amount) for each in changes_to("damage", changes) if each.how == "set"]
    for change in changes_to("damage dice", changes):
        if change.how == "top":
            unexploded = with_each_die(dice, lambda die: replace(die, explodes=False))
            top = top_face(unexploded)
            fixed += [Modifier(change.rule, top[0])] if top else []
    return tuple(fixed[-1:])
