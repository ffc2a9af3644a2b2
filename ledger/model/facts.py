"""What a standing rule can ask: the amounts and the facts that its `if` is made of.

Each `word` is a key of the vocabulary in `ledger/standing/words.py`.
"""

from typing import Literal, TypeAlias

from ledger.kernel.values import Value

Who: TypeAlias = Literal["self", "other"]
"""The rule's bearer, or the other party."""
ArithmeticSign: TypeAlias = Literal["+", "-", "*", "/", "up to", "but at least"]
CompareSign: TypeAlias = Literal["<", "<=", "=", ">=", ">"]
TestWord: TypeAlias = Literal["in", "under", "over", "ability", "save", "attack", "breakage"]


class Node(Value, frozen=True, cache_hash=True):
    """Any piece of a rule."""


class Figure(Node, frozen=True, tag="figure"):
    """A number that Affray knows, such as a level or the face of the attack die."""

    word: str
    who: Who = "self"
    names: tuple[str, ...] = ()
    """Which count or setting, for a word that needs one."""


class Roll(Node, frozen=True, tag="dice"):
    dice: str
    per: "Amount | None" = None
    """The dice are rolled once for each of this, such as the level."""


class Arithmetic(Node, frozen=True, tag="arithmetic"):
    left: "Amount"
    sign: ArithmeticSign
    right: "Amount"


Amount: TypeAlias = int | Figure | Roll | Arithmetic


class Is(Node, frozen=True, tag="is"):
    """Something that is so or not, such as having a shield. With several `names`, any one of them will do."""

    word: str
    who: Who = "self"
    names: tuple[str, ...] = ()


class Compare(Node, frozen=True, tag="compare"):
    left: Amount
    sign: CompareSign
    right: Amount


class Passes(Node, frozen=True, tag="passes"):
    """A fact that takes a roll of its own to find out, such as a save."""

    word: TestWord
    who: Who = "self"
    name: str = ""
    """The dice, the ability or the category of save."""
    amount: Amount = 0
    """The number to roll against or, for an ability, a save or an attack, a modifier."""
    out_of: int = 0
    """The 6 of "1 in 6"."""
    kind: str = ""
    """What a save is against, such as poison."""


class Not(Node, frozen=True, tag="not"):
    fact: "Fact"


class AllOf(Node, frozen=True, tag="all"):
    facts: "tuple[Fact, ...]"


class AnyOf(Node, frozen=True, tag="any"):
    facts: "tuple[Fact, ...]"


Fact: TypeAlias = Is | Compare | Passes | Not | AllOf | AnyOf
