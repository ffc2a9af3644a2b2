"""What can be told about a rule from its words alone, worked out once for each."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ledger.model.facts import AllOf, Fact, Figure, Is, Passes, Who
from ledger.model.standing import Adjust, Deed, PutMark, RollOnTable, Rule, Step, nodes_in
from ledger.standing.situation import AS_TARGET
from ledger.standing.words import WORDS, Reads

ATTACK_DIE: frozenset[Reads] = frozenset({"natural", "hit"})
DAMAGE_DICE: frozenset[Reads] = frozenset({"damage dice", "damage"})
_BOOKKEEPING = (
    "remind",
    "forbid",
    "unmark",
    "count up",
    "count down",
    "count to",
    "weapon count up",
    "weapon count down",
)


class Shape(NamedTuple):
    """How a rule's facts and steps depend on the dice, and on what else."""

    settled: tuple[Fact, ...]
    """The facts that no die bears on."""
    on_the_dice: tuple[Fact, ...]
    """Those that read the blow's own dice."""
    tests: tuple[Fact, ...]
    """Those that take a roll of their own."""
    chancy: tuple[Fact, ...]
    """The last two together."""
    of_the_attack_die: Fact | None
    """The same as one fact, if they read that die and nothing else. Its chance then needs no situation."""
    asks: frozenset[Reads]
    """What its facts read."""
    reads: frozenset[Reads]
    """What its facts and its steps read."""
    figures: frozenset[str]
    """Those that it changes."""
    private: frozenset[Who]
    """Whose secrets it could give away by firing."""
    about_the_other: bool
    is_news: bool
    """Its firing is worth a line of its own, and does more than show in a sum."""


@lru_cache(maxsize=4096)
def shape_of(rule: Rule) -> Shape:
    words = [node for node in nodes_in([rule]) if isinstance(node, Figure | Is)]
    chancy = sorted(filter(_is_chancy, rule.facts), key=takes_a_roll)
    deeds = [node for node in nodes_in(rule.steps) if isinstance(node, Deed | PutMark | RollOnTable)]
    does_something = any(not (isinstance(deed, Deed) and deed.word in _BOOKKEEPING) for deed in deeds)
    return Shape(
        settled=tuple(fact for fact in rule.facts if fact not in chancy),
        on_the_dice=tuple(fact for fact in chancy if not takes_a_roll(fact)),
        tests=tuple(filter(takes_a_roll, chancy)),
        chancy=tuple(chancy),
        of_the_attack_die=AllOf(tuple(chancy)) if _read_only_the_attack_die(chancy) else None,
        asks=reads_of(rule.facts),
        reads=reads_of([rule]),
        figures=frozenset(node.figure for node in nodes_in(rule.steps) if isinstance(node, Adjust)),
        private=frozenset(who for word in words for who in _whose_secret(word, rule)),
        about_the_other=any(word.who == "other" for word in words),
        is_news=bool(
            rule.may
            or rule.limit
            or does_something
            or rule.when in ("use", "down")
            or (rule.when == "cast" and not deeds)
            or (chancy and not deeds)
        ),
    )


def reads_of(nodes: Iterable[object]) -> frozenset[Reads]:
    return frozenset(WORDS[node.word].reads for node in nodes_in(nodes) if isinstance(node, Figure | Is))


@lru_cache(maxsize=4096)
def takes_a_roll(fact: Fact) -> bool:
    return any(isinstance(node, Passes) for node in nodes_in([fact]))


@lru_cache(maxsize=4096)
def changes_a_figure(step: Step) -> bool:
    """Return True for a step that has to be taken before the roll in hand: a change to it, or a ban on it."""
    return any(
        isinstance(node, Adjust) or (isinstance(node, Deed) and node.word == "forbid") for node in nodes_in([step])
    )


def _read_only_the_attack_die(facts: list[Fact]) -> bool:
    return bool(facts) and reads_of(facts) <= ATTACK_DIE and not any(map(takes_a_roll, facts))


def _is_chancy(fact: Fact) -> bool:
    return takes_a_roll(fact) or not reads_of([fact]).isdisjoint(ATTACK_DIE | DAMAGE_DICE)


def _whose_secret(node: Figure | Is, rule: Rule) -> tuple[Who, ...]:
    word = WORDS[node.word]
    if node.word == "margin":
        return ("self", "other")
    if not word.private:
        return ()
    if word.is_personal:
        return (node.who,)
    return ("other",) if rule.when in AS_TARGET else ("self",)
