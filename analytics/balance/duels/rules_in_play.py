"""Finds what the standing rules of a duel read, so that positions which they cannot tell apart can be merged."""

from collections.abc import Sequence

from analytics.balance.duels.throws import NotExact
from ledger.model.facts import Compare, Figure
from ledger.model.standing import Deed, nodes_in
from ledger.model.state import State
from ledger.standing.bearing import all_borne
from ledger.standing.shapes import shape_of

_FACES = range(1, 21)


class RulesInPlay:
    """Knows which rounds, and which faces of the attack die, the rules of one duel can tell apart."""

    def __init__(self, state: State) -> None:
        """Raise NotExact if a rule reads something that a duel's positions do not keep."""
        borne = [each for each in all_borne(state) if each.rule.when not in ("use", "cast", "fight end", "met")]
        if name := next((each.name for each in borne if "earlier" in shape_of(each.rule).reads), None):
            raise NotExact(f"{name} looks back at earlier blows")
        self._nodes = [*nodes_in(each.rule for each in borne)]
        if any(isinstance(node, Deed) and node.word == "split" for node in self._nodes):
            raise NotExact("more can join the fight")
        rounds = self._compared_with("round")
        if rounds is None:
            raise NotExact("a rule counts the rounds")
        self.last_round = max(rounds) + 1 if rounds else None
        """All rounds from this one on are alike. None if no rule tells any apart."""
        faces = self._compared_with("natural") if self._compared_with("margin") == [] else None
        # A fumble can break a weapon.
        self._alike = {face: face if faces is None else _lowest_like(face, [1, *faces]) for face in _FACES}

    def face_like(self, natural: int | None) -> int | None:
        """Return the lowest face of the attack die that every rule treats as it does this one."""
        return None if natural is None else self._alike.get(natural, natural)

    def _compared_with(self, word: str) -> list[int] | None:
        """Return the numbers that a figure is compared with, or None if it is used in any other way."""
        uses = sum(isinstance(node, Figure) and node.word == word for node in self._nodes)
        comparisons = (node for node in self._nodes if isinstance(node, Compare) and node.left == Figure(word))
        numbers = [each.right for each in comparisons if isinstance(each.right, int)]
        return numbers if len(numbers) == uses and not (word == "margin" and uses) else None


def _lowest_like(face: int, numbers: Sequence[int]) -> int:
    def sides(each: int) -> list[tuple[bool, bool]]:
        return [(each < number, each == number) for number in numbers]

    return next(each for each in _FACES if sides(each) == sides(face))
