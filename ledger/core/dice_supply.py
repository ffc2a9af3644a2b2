"""Supplies an action's dice: typed faces first, then recorded ones, and then the tool's own rolls."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple, Protocol, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.rolls import Rolled
from ledger.dice.formula import D6, D66_SIDES, Formula, dice_in, throw
from ledger.kernel.events import Event
from ledger.kernel.refusal import MissingInput, Refusal
from ledger.model.rulings import Face

ToolDice: TypeAlias = Callable[[int, int, int], int]
"""Gives a face, from the roll's index in its action, the die's index in its roll, and the sides."""

RULE_ROLLS = ("check", "table", "pick", "amount")
"""The purposes of the rolls that only standing rules make."""

_NUMBERED_FROM_ZERO = (10, 100, 1000)
"""These dice show their highest face as 0, 00 or 000."""
_D6_FACES = range(1, D6.sides + 1)


class Total(NamedTuple):
    """A roll that was announced as a total, with all its modifiers included."""

    amount: int

    def __str__(self) -> str:
        return f"={self.amount}"


class Outcome(NamedTuple):
    """A roll that was announced as a word, such as "hit" or "fail"."""

    word: str
    passed: bool

    def __str__(self) -> str:
        return self.word


Called: TypeAlias = int | Total | Outcome | None
"""What was typed for a die. None asks the tool to roll it."""


class Typed(NamedTuple):
    """A value that was typed for a die. One with no purpose is called bare, and goes to whichever roll asks next."""

    value: Called
    purpose: str | None = None
    roller: str | None = None
    group: frozenset[str] | None = None
    """In place of a roller, all for whom this one throw stands. Each is given the roll, under the same id."""
    number: int | Literal["new"] | None = None
    """In an amendment: which recorded roll of that purpose it replaces, or "new" for one that was never made."""
    entered_by: str | None = None
    """The character whose seat typed it, unless the GM did."""
    only_for: frozenset[str | None] | None = None
    """The rollers whose dice it may stand for, if not everyone's. A seat's face must not fall to a foe's save."""

    def __str__(self) -> str:
        return f"{f'{self.purpose} ' if self.purpose else ''}{'_' if self.value is None else self.value}"


class GivenBlow(NamedTuple):
    """A blow that a rule gave."""

    rule: str
    attacker: str
    number: int
    """Which of that attacker's blows by that rule it is, among those that one blow set off."""


class Part(Struct, frozen=True, gc=False):
    """The part of an action that a roll belongs to. A recorded roll is used again only for the same part."""

    attacker: str | None = None
    attack: str = ""
    """The claw or bite. Empty for a blow with a weapon, whichever that is."""
    number: int = 0
    """Which of the attacker's blows with that attack it is, counting from 1."""
    target: str | None = None
    """For an effect that is rolled for each of its targets. A blow keeps its dice whomever it falls on."""
    means: str = ""
    """The power or the condition, where one action has several."""
    extra_blows: tuple[GivenBlow, ...] = ()
    """The blows given by rules that it lies within. Each set off the next."""


WHOLE_ACTION = Part()


class Ask(Struct, frozen=True, gc=False):
    """A request from the rules for one roll."""

    purpose: str
    roller: str | None
    name: str
    dice: Formula
    own: bool = False
    """The player rolls it, so the tool must not unless told to."""
    judged: bool = False
    """It passes or fails, so a word may stand for it."""
    takes_bare: Callable[[Called], bool] = lambda value: True
    """Returns True if a bare value can have been meant for this roll."""
    against: str = ""
    """What a save is against, for whoever is asked for it."""
    part: Part = WHOLE_ACTION
    face_by_face: bool = False
    """The rules will read each die, and not only the total."""

    def __str__(self) -> str:
        whose = f"{self.name}'s" if self.name else "the"
        return f"{whose} {self.purpose} roll ({self.dice})"


class MissingRoll(MissingInput):
    """The rules need a roll that nobody has made. The shell asks for it, and tries again."""

    def __init__(self, ask: Ask, sides: int, begun: bool = False) -> None:
        super().__init__(
            f"Missing: {ask}.", f"Type it after the other faces or as -d {ask.purpose}=FACE; _ lets the tool roll."
        )
        self.ask = ask
        self.sides = sides
        """The sides of the die that is missing."""
        self.begun = begun
        """Some of the roll's faces were given."""
        self.so_far: tuple[Event, ...] = ()
        """The events that were decided before it."""
        self.given: tuple[Typed, ...] = ()
        """In an amendment, the faces that were given for its action."""


class DiceSource(Protocol):
    """Anything that can give a decider its rolls."""

    def roll(self, ask: Ask) -> Rolled: ...


class DiceSupply:
    """Hands out the dice for one version of one action."""

    def __init__(
        self,
        version: str,
        typed: Sequence[Typed] = (),
        recorded: Iterable[Rolled] = (),
        spare: list[Typed] | None = None,
        tool: ToolDice | None = None,
        holds_back: Callable[[Ask], bool] = lambda ask: ask.own,
        parts: Sequence[Part] | None = None,
    ) -> None:
        """Set up the supply.

        `spare` faces are used only for rolls that were never made. If `holds_back` returns True for a roll, the tool
        makes it only when told to with `_`. `parts` says what each recorded roll was for; without it they are taken in
        order, as for an unchanged action.
        """
        self.version = version
        self.unused = sorted((each for each in typed if each.number != "new"), key=lambda each: each.number is None)
        self.fillers = [each for each in typed if each.number == "new"]
        self.spare = [] if spare is None else spare
        self.tool = tool
        self.holds_back = holds_back
        self.notes: list[str] = []
        self.asked: list[Ask] = []
        self.shared: dict[tuple[str, str | None], Rolled] = {}
        self._by_part = parts is not None
        self._number: int | None = None
        self._entered_by: str | None = None
        self._recorded: dict[tuple[str, str | None, Part], deque[tuple[int, Rolled]]] = {}
        numbers: dict[str, int] = {}
        for at, roll in enumerate(recorded):
            number = numbers[roll.purpose] = numbers.get(roll.purpose, 0) + 1
            key = (roll.purpose, roll.roller, WHOLE_ACTION if parts is None else parts[at])
            self._recorded.setdefault(key, deque()).append((number, roll))

    @property
    def count(self) -> int:
        """Return how many rolls have been asked for."""
        return len(self.asked)

    def roll(self, ask: Ask) -> Rolled:
        """Return the roll that the rules ask for, or raise MissingRoll."""
        earlier = self._recorded.get((ask.purpose, ask.roller, ask.part if self._by_part else WHOLE_ACTION))
        self._number, recorded = earlier.popleft() if earlier else (None, None)
        old = recorded and _refitted(recorded, ask)
        self.asked.append(ask)
        self._entered_by = None
        if shared := self.shared.pop((ask.purpose, ask.roller), None):
            return _lent(shared, ask)
        if old and not self._next_in(self.unused, ask):
            return old
        typed = self._next(ask)
        new = self._announced(ask) or self._thrown(ask)
        # Typing again what was recorded makes no second roll of it.
        rolled = old if old and _shown(old) == _shown(new) else new
        if typed and typed.group:
            self.shared |= {(ask.purpose, other): rolled for other in typed.group if other != ask.roller}
        return rolled

    def advice(self) -> list[str]:
        """Return the notes for the GM, including any typed values that went unused. Call it after deciding."""
        unused = ", ".join(str(typed) for typed in (*self.unused, *self.fillers) if typed.value is not None)
        return [*self.notes, f"Not needed, and left out: {unused}."] if unused else self.notes

    def _next(self, ask: Ask) -> Typed | None:
        """Return the next typed value that fits the roll, without using it up."""
        return self._next_in(self.unused, ask) or self._next_in(self.fillers, ask) or self._next_in(self.spare, ask)

    def _next_in(self, typed: list[Typed], ask: Ask) -> Typed | None:
        """Return the first value that names this roll, or else the first bare one if the roll accepts it."""
        bare = None
        for one in typed:
            if one.only_for is not None and ask.roller not in one.only_for:
                continue
            if _names(one, ask) and one.number in (None, "new", self._number):
                return one
            if one.purpose is None and bare is None:
                bare = one
        return bare if bare and ask.takes_bare(bare.value) else None

    def _use(self, typed: Typed) -> None:
        if typed.value is not None:
            self._entered_by = self._entered_by or typed.entered_by
        next(each for each in (self.unused, self.fillers, self.spare) if typed in each).remove(typed)

    def _rolled(self, ask: Ask, faces: list[Face], total: int | None, outcome: bool | None = None) -> Rolled:
        id_ = f"{self.version}.{self.count}"
        return Rolled(id_, ask.purpose, ask.roller, str(ask.dice), tuple(faces), total, outcome, self._entered_by)

    def _announced(self, ask: Ask) -> Rolled | None:
        """Return the roll if the next typed value announces it as a total or a word, and otherwise None."""
        typed = self._next(ask)
        if typed is None or not isinstance(typed.value, Total | Outcome):
            return None
        self._use(typed)
        if isinstance(typed.value, Total):
            return self._rolled(ask, [], typed.value.amount)
        if not ask.judged:
            raise Refusal(f'"{typed.value}" cannot stand for {ask}.', "Type the face, or a total such as =5.")
        return self._rolled(ask, [], None, typed.value.passed)

    def _has_faces_to_spare(self, ask: Ask) -> bool:
        """Return True if more values were typed than the roll has dice.

        Only then are two faces read as one d66. With one value for each die, each value is that die's total.
        """
        given = (*self.unused, *self.fillers, *self.spare)
        waiting = sum(typed.purpose is None or _names(typed, ask) for typed in given)
        return waiting > sum(dice.count for dice in dice_in(ask.dice))

    def _thrown(self, ask: Ask) -> Rolled:
        """Make the roll from the typed faces, and have the tool roll the rest if it may."""
        called: list[int | None] = []
        drawn = 0
        to_spare = any(dice.sides == D66_SIDES for dice in dice_in(ask.dice)) and self._has_faces_to_spare(ask)

        def draw(sides: int) -> Face:
            nonlocal drawn
            drawn += 1
            typed = self._next(ask)
            # An announcement is for a whole roll, and so is a `_` that opens one: the rest waits for the next roll.
            if typed and not isinstance(typed.value, Total | Outcome) and called[:1] != [None]:
                self._use(typed)
                value = sides if typed.value == 0 and sides in _NUMBERED_FROM_ZERO else typed.value
                called.append(value)
                if value is not None:
                    units = self._next(ask) if sides == D66_SIDES and to_spare and value in _D6_FACES else None
                    return _checked(value, D6.sides if units and units.value in _D6_FACES else sides, ask)
            if not self.tool or (None not in called and self.holds_back(ask)):
                raise MissingRoll(ask, sides, begun=bool(called))
            sides = D6.sides if sides == D66_SIDES else sides
            return Face(sides, self.tool(self.count, drawn, sides), "tool")

        total, faces = throw(ask.dice, draw)
        if 0 < len(called) < drawn and None not in called:
            self.notes.append(f"The tool rolled the rest of {ask}. To give a total, type it like ={called[0]}.")
        return self._rolled(ask, faces, total)


def _names(typed: Typed, ask: Ask) -> bool:
    """Return True if the typed value names this roll's purpose, and applies to its roller."""
    if typed.purpose != ask.purpose:
        return False
    return typed.roller in (None, ask.roller) if typed.group is None else ask.roller in typed.group


def _lent(roll: Rolled, ask: Ask) -> Rolled:
    """Return a group's shared roll as the roll of one member."""
    if roll.dice != str(ask.dice):
        raise Refusal(f"The group's {roll.dice} cannot stand for {ask}.", f"Give {ask.name} dice of their own with -d.")
    return replace(roll, roller=ask.roller)


def _checked(value: int, sides: int, ask: Ask) -> Face:
    """Return a typed face, or refuse if the die has no such face."""
    if not 1 <= value <= sides:
        several = sum(dice.count for dice in dice_in(ask.dice)) > 1
        raise Refusal(
            f"A d{sides} has no face {value}; it was taken for {ask}.",
            f"Type {'each die by itself' if several else 'the face as it lies'}, or a total like ={value}.",
        )
    return Face(sides, value, "table")


def _shown(roll: Rolled) -> object:
    return [face.value for face in roll.faces], roll.total, roll.outcome


def _refitted(roll: Rolled, ask: Ask) -> Rolled | None:
    """Return a recorded roll added up again for the dice that are now wanted, or None if its faces do not fit them."""
    if not roll.faces:
        return replace(roll, dice=str(ask.dice)) if ask.judged or roll.total is not None else None
    recorded = iter(roll.faces)

    def draw(sides: int) -> Face:
        face = next(recorded, None)
        fitting = (sides, D6.sides) if sides == D66_SIDES else (sides,)
        if face is None or face.sides not in fitting or not 1 <= face.value <= face.sides:
            raise MissingRoll(ask, sides)
        return face if face.kept else replace(face, kept=True)

    try:
        total, faces = throw(ask.dice, draw)
    except MissingRoll:
        return None
    return replace(roll, dice=str(ask.dice), faces=tuple(faces), total=total)
