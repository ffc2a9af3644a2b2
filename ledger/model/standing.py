"""Standing rules, as data: whenever this happens, if that is so, do the other. Marks and rulebooks carry them."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias

from msgspec.structs import astuple

from ledger.kernel.values import Value
from ledger.model.facts import Amount, Fact, Node, Passes, Roll, Who
from ledger.model.ids import Id

Moment: TypeAlias = Literal[
    "round",
    "attack",
    "attacked",
    "hit",
    "hurt",
    "down",
    "after hit",
    "blow over",
    "blow taken",
    "healed",
    "check",
    "cast",
    "use",
    "mark ends",
    "fight end",
    "met",
]
Unit: TypeAlias = Literal["rounds", "minutes", "turns", "hours", "days"]
Period: TypeAlias = Literal["round", "fight", "day", "session"]
Whom: TypeAlias = Literal["self", "other", "friends", "foes", "random friend", "random foe", "random creature"]
How: TypeAlias = Literal[
    "set", "at worst", "add", "subtract", "multiply", "divide", "explode", "best", "worst", "top", "at least", "at most"
]
"""The ways to change a figure, in the order in which they apply."""


class Condition(Node, frozen=True):
    """A mark on a combatant, such as paralysis or a blessing: the state that it puts them in, and its rules."""

    label: str
    by: Id | None = None
    secret: bool = False
    helpless: bool = False
    cannot_act: bool = False
    """They are out of the fight but, unlike the helpless, must still be hit."""
    stunned: bool = False
    """They lose their turns, and are still in the fight."""
    cannot_attack: bool = False
    charmed: bool = False
    """They no longer fight for their side."""
    light: bool = False
    count: int = 0
    rules: "tuple[Rule, ...]" = ()
    bound: bool = False
    """It ends when the one whom it is `by` is dead or gone."""
    wards_off_magic: bool = False
    caster_level: int = 0
    """If it is a spell's, the level at which that was cast. In the book that is 1."""

    @property
    def stops_blows(self) -> bool:
        return self.cannot_attack or self.cannot_act or self.stunned

    @property
    def fatal(self) -> bool:
        """Return True if its bearer dies when it runs out."""
        return self.does("die", "mark ends")

    def does(self, deed: str, when: Moment) -> bool:
        """Return True if one of its rules has that deed at that moment."""
        return any(deed in deeds_in(rule.steps) for rule in self.rules if rule.when == when)

    def changes(self, *figures: str) -> list["Adjust"]:
        """Return its rules' changes to any of those figures."""
        return [node for node in nodes_in(self.rules) if isinstance(node, Adjust) and node.figure in figures]


class Adjust(Node, frozen=True, tag="adjust"):
    """A change to a figure or to the dice of the roll in hand."""

    figure: str
    how: How
    amount: Amount = 0


class Deed(Node, frozen=True, tag="deed"):
    """Something that befalls someone, or that they do: taking damage, dropping a weapon, attacking again."""

    word: str
    who: Who = "self"
    amount: Amount | None = None
    name: str = ""
    """An element, a piece of gear, a label, whom to attack, or the words of a reminder."""
    unit: Unit | None = None
    """With this, the amount is a length of time."""
    number: int = 0
    """A second figure, such as the hit dice of those who split off."""
    among: tuple[str, ...] = ()
    """The spells to pick from."""


class PutMark(Node, frozen=True, tag="mark"):
    condition: Condition
    who: Who = "self"
    amount: Amount | None = None
    unit: Unit | None = None
    """With the amount, how long it lasts. Without, it lasts until it is ended."""


class Branch(Node, frozen=True, tag="if"):
    fact: Fact
    then: "tuple[Step, ...]"
    otherwise: "tuple[Step, ...]" = ()


class TableRow(Node, frozen=True):
    low: int
    high: int
    steps: "tuple[Step, ...]"


class RollOnTable(Node, frozen=True, tag="table"):
    """A roll, and what each total brings. A total past either end counts as that end."""

    amount: Amount
    rows: tuple[TableRow, ...]


class ForEach(Node, frozen=True, tag="each"):
    """Steps that are taken for each of a group, who is the other party meanwhile."""

    whom: Whom
    steps: "tuple[Step, ...]"


Step: TypeAlias = Adjust | Deed | PutMark | Branch | RollOnTable | ForEach


class Limit(Node, frozen=True):
    times: int
    per: Period


class Rule(Node, frozen=True):
    """One when, if and then, from its bearer's side."""

    when: Moment
    facts: tuple[Fact, ...]
    steps: tuple[Step, ...]
    may: bool = False
    limit: Limit | None = None
    called: str = ""
    """The name that `use` knows it by."""
    text: str = ""
    """As it was written, on one line. It is only ever shown."""


class NamedRule(Node, frozen=True):
    """A rule with a name and an author. It has a part for each moment that it needs."""

    parts: tuple[Rule, ...]
    by: str = ""
    about: str = ""
    source: str = ""
    circumstances: tuple[tuple[str, str], ...] = ()
    """Each that it asks about, with its meaning."""
    order: int = 0
    """Rules apply in this order, which is the one that they were written in."""


class Ability(Node, frozen=True):
    """A standing rule that a monster or a class bears."""

    name: str
    parts: tuple[Rule, ...]
    about: str = ""
    """What it does, in a few words."""

    @property
    def is_a_reminder(self) -> bool:
        """Return True if all that it ever does is remind the GM, with no roll to settle anything."""
        nodes = [*nodes_in(self.parts)]
        does = (node for node in nodes if isinstance(node, Adjust | Deed | PutMark | Passes | RollOnTable))
        return all(isinstance(node, Deed) and node.word == "remind" for node in does)


class Change(Value, frozen=True):
    """An `Adjust` that has come into play, with its amount worked out."""

    rule: str
    """The key that it has as a modifier."""
    figure: str
    how: How
    amount: int = 0
    dice: str = ""
    """In place of the amount, until they are rolled."""
    roll: str | None = None
    of_a_spell: bool = False


class RuleUse(Value, frozen=True):
    """One use of a rule that has a limit."""

    rule: str
    per: Period
    at: int
    """The time on the clock, or the number of the fight or session."""


RULE_KEY = "rule:"
"""Goes before a rule's name in a modifier, so that no GM's name can be taken for one of Affray's."""


def nodes_in(nodes: Iterable[object]) -> Iterator[Node]:
    """Yield each piece of a rule that is among the nodes or inside them, but not inside the marks that they put."""
    for node in nodes:
        if isinstance(node, tuple):
            yield from nodes_in(node)
        elif isinstance(node, Node) and not isinstance(node, Condition):
            yield node
            yield from nodes_in(astuple(node))


def deeds_in(steps: Iterable[Step]) -> set[str]:
    """Return the word of each deed that the steps could do."""
    return {node.word for node in nodes_in(steps) if isinstance(node, Deed)}


def has_dice(amount: Amount) -> bool:
    return any(isinstance(node, Roll) for node in nodes_in([amount]))
