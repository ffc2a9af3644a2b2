"""Reads one part of a rule, its when, if and then, and checks that they go together."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple, cast, get_args

from msgspec.structs import replace

from ledger.core.games import ruleset_of
from ledger.core.phrases.rules_in_force import settings_of
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.facts import AnyOf, Arithmetic, Compare, Fact, Figure, Is, Node, Passes
from ledger.model.standing import Adjust, Branch, Deed, ForEach, Limit, Moment, Period, Rule, Step, has_dice, nodes_in
from ledger.model.words import listed, normalize
from ledger.readers.rules.names import Names
from ledger.readers.rules.slips import Slip
from ledger.readers.rules.steps import StepReader
from ledger.readers.rules.text import Quotes, outside_brackets, usual_form
from ledger.readers.words import counts
from ledger.readers.words.matching import nearest
from ledger.readers.words.names import new_name
from ledger.standing.forecast import BEFORE_ANY_BLOW
from ledger.standing.shapes import shape_of, takes_a_roll
from ledger.standing.step_words import DEEDS, MOMENTS, TESTS, WITH_NOBODY_ELSE, DeedWord, TestWord
from ledger.standing.words import WORDS, Word

ON_ONE_LINE = "when hit, may, once a day, if natural 20: double damage"
_TIMES = counts.NUMBERS | counts.TIMES
_LIMIT = re.compile(
    rf"([0-9]{{1,6}}|{'|'.join(_TIMES)})(?: times?| uses?|x)?(?: an? | per | each | ?/ ?)({'|'.join(get_args(Period))})"
)
_HEAD = re.compile(r"(?is)\s*when\s+([a-z ]+?)(?:\s+(\W))?(?:\s*,?\s+if\s+(.+))?\s*")
_SHORT_FOR = {
    **dict.fromkeys(("miss", "missed", "misses"), ("blow over", "missed")),
    **dict.fromkeys(("kill", "killed", "kills"), ("blow over", "killed")),
    "save": ("check", "save"),
}
"""Moments that are another moment with a fact."""
_CHECKS = {
    "save": "save",
    "morale": "morale check",
    "surprise": "surprise check",
    "foes surprise": "surprise check",
    "reaction": "reaction check",
    "ability": "ability check",
}
_CHECKS_WITH = {"check dice": ("save", "ability"), "outcome": ("save", "morale")}
_DIES, _SURVIVES = Deed("die"), Adjust("life", "set", 1)
_MAY_BE_DICE = ("damage", "damage taken", "healing")


class Written(NamedTuple):
    """One part of a rule as the GM wrote it."""

    when: str
    then: str
    if_: str = ""
    may: bool = False
    limit: str = ""
    called: str = ""

    def __str__(self) -> str:
        """Return it on one line, as `rules add --rule` takes it."""
        called = f" '{self.called}'" if self.called else ""
        head = [
            f"when {self.when}{called}",
            "may" if self.may else "",
            self.limit,
            self.if_ and f"if {_on_one_line(self.if_)}",
        ]
        return f"{', '.join(filter(None, head))}: {_on_one_line(self.then)}"


def _on_one_line(text: str) -> str:
    return "; ".join(filter(None, (" ".join(line.split()).rstrip(";") for line in text.splitlines())))


def split_line(line: str) -> Written:
    """Return the pieces of a part that is on one line: when hit, may, once a round, if natural 20: double damage."""
    limits.at_most(2 * limits.RULE_LENGTH, len(line), "characters in a rule", "Shorten it.")
    quotes = Quotes()
    text = " ".join(quotes.hidden(line.replace("\n", ";")).split())
    colon = next(outside_brackets(text, ":"), None)
    pieces = [each.strip() for each in text[: colon.start() if colon else 0].split(",")]
    limit = next((each for each in pieces if _LIMIT.fullmatch(each.lower())), "")
    rest = [each for each in pieces if each.lower() != "may" and each != limit]
    if not (colon and (head := _HEAD.fullmatch(", ".join(rest)))):
        raise Refusal(f'"{line[:120]}" is not a rule.', f'Write it as: "{ON_ONE_LINE}"')
    when, called, facts = (each or "" for each in head.groups())
    then, may = quotes.restored(text[colon.end() :].strip()), "may" in map(str.lower, pieces)
    return Written(when, then, quotes.restored(facts), may, limit, quotes.name(called) or "")


def read_part(written: Written, name: str, names: Names, on_a_mark: bool = False) -> Rule:
    """Return the typed rule, or raise a Refusal. `name` is that of the rule which it is part of."""
    if short := _SHORT_FOR.get(written.when.strip().lower()):
        written = written._replace(when=short[0], if_=f"{short[1]}; {written.if_}".removesuffix("; "))
    when, quotes = _moment(written.when), Quotes()
    for text in (written.if_, written.then):
        _check_size(text)
    reader = StepReader(names, quotes, when, name, lambda line: read_part(split_line(line), name, names, True))
    facts, steps = reader.facts(quotes.plain(written.if_)), reader.steps(quotes.plain(written.then))
    if not steps:
        raise Slip("then", "It does nothing.", 'Give it a then, as in then = "double damage".')
    if when != "use" and written.called:
        raise Slip("called", 'Only a rule with when = "use" is called anything.', "Leave `called` out.")
    called = new_name(written.called or name, "name of an action").lower() if when == "use" else ""
    facts = (*_implied(when, facts, steps), *facts)
    steps = tuple(map(_spared_by_a_roll, steps)) if when == "down" else steps
    rule = Rule(when, facts, steps, written.may, _limit(written.limit), called, str(written._replace(when=when)))
    _check_words(rule, names)
    if not on_a_mark:
        _check_for_a_target(rule)
    _check_changes(rule)
    _check_dying(rule)
    return rule


def _check_size(text: str) -> None:
    limits.at_most(limits.RULE_LENGTH, len(text), "characters in an if or a then", "Split the rule into parts.")
    plain = Quotes().hidden(text)
    depths = [0, *accumulate((each == "(") - (each == ")") for each in plain)]
    if min(depths) < 0 or depths[-1]:
        raise Slip("(" if depths[-1] > 0 else ")", "Its brackets do not pair up.", "Close each one that is opened.")
    if re.search(r"""(?<!\w)['"]|['"](?!\w)""", plain):
        raise Slip("'", "A quote is not closed.", "Put a name of your own between two: 'luck'.")
    limits.at_most(limits.RULE_NESTING, max(depths), "brackets inside brackets", "Split the rule into parts.")
    for clause in re.split(r"[;\n]", plain):
        limits.at_most(limits.RULE_CLAUSE, len(clause), "characters in one clause", "Split it up with ;")
        limits.at_most(
            2 * limits.RULE_NESTING,
            len(re.findall(r"(?i)\bif\b|\bsaves?\b|:", clause)),
            "ifs in one clause",
            "Split it up with ;",
        )
    limits.at_most(
        4 * limits.RULE_NESTING, len(re.findall(r"(?i)\b(?:else|otherwise)\b", plain)), "elses", "Use a table."
    )


def _moment(text: str) -> Moment:
    for moment in MOMENTS:
        if normalize(moment) == normalize(text):
            return moment
    raise Slip(text, f'There is no moment "{text[:80]}".', nearest(text[:80], MOMENTS))


def _limit(text: str) -> Limit | None:
    if not text:
        return None
    if not (found := _LIMIT.fullmatch(" ".join(text.lower().split()))):
        raise Slip(text, f'"{text[:80]}" is no limit.', 'Write so many a round, fight, day or session: "1 a round".')
    times = _TIMES.get(found[1]) or int(found[1])
    if not 1 <= times <= limits.RULE_USES:
        raise Slip(text, f"A limit cannot be {times}.", f"Give one from 1 to {limits.RULE_USES}.")
    return Limit(times, cast(Period, found[2]))


def _implied(when: Moment, facts: tuple[Fact, ...], steps: tuple[Step, ...]) -> tuple[Fact, ...]:
    """Return the fact that keeps a rule for one kind of check from firing, to no purpose, on the others."""
    figures = [step.figure for step in nodes_in(steps) if isinstance(step, Adjust)]
    says_which = any(isinstance(fact, Is) and fact.word in _CHECKS.values() for fact in nodes_in(facts))
    if when != "check" or says_which or not figures:
        return ()
    kinds = tuple(
        Is(_CHECKS[kind]) for kind in dict.fromkeys(kind for each in figures for kind in _CHECKS_WITH.get(each, [each]))
    )
    return kinds if len(kinds) == 1 else (AnyOf(kinds),)


def _spared_by_a_roll(step: Step) -> Step:
    """Return "save or die" with its other half. At 0 hp, one who is not said to live would die either way."""
    if isinstance(step, Branch) and takes_a_roll(step.fact) and _DIES in step.then and not step.otherwise:
        return replace(step, otherwise=(_SURVIVES,))
    return step


def _check_dying(rule: Rule) -> None:
    """Refuse a rule about 0 hp that would not do what it seems to say."""
    for node in nodes_in([rule]):
        if isinstance(node, Compare) and isinstance(node.left, Figure) and node.left.word == "hp" and _is_below_0(node):
            raise Slip("hp", "Hit points stop at 0.", 'Damage past that is the excess, as in "excess < 10".')
    if rule.when == "down" and rule.steps == (_DIES,) and shape_of(rule).tests:
        hint = 'Say when they live: if = "passes save against death", then = "survive"'
        raise Slip("die", "At 0 hp they die unless a rule says otherwise, so the roll would change nothing.", hint)


def _is_below_0(comparison: Compare) -> bool:
    amount = comparison.right
    if isinstance(amount, Arithmetic):
        return (amount.sign, amount.right) == ("*", -1) or (amount.sign, amount.left) == ("-", 0)
    return isinstance(amount, int) and (amount < 0 or (amount == 0 and comparison.sign == "<"))


def _check_words(rule: Rule, names: Names) -> None:
    """Refuse a word that has no meaning at the rule's moment, or in this game."""
    lacking = ruleset_of(names.rules).words_lacking
    for node in nodes_in([rule]):
        if unknown := lacking.intersection(_keys_of(node)):
            raise Slip("", f'The {names.rules.preset} rules have no use for "{min(unknown)}".', "Leave it out.")
        if (word := _word_of(node)) and word.moments and rule.when not in word.moments:
            raise _out_of_place(usual_form(word.forms).partition("{")[0].strip(), rule.when, word.moments)
        if isinstance(node, Deed) and node.word == "bleed" and settings_of(names.rules).get("bleeding") == "off":
            raise Slip(
                "bleed",
                "Nobody bleeds while the setting bleeding is off.",
                "Turn it on, or write: marked cut, 1 damage a round",
            )
    if any(isinstance(node, Figure) and node.word == "last roll" for node in nodes_in(rule.facts)):
        raise Slip(
            "last roll",
            "Nothing has been rolled yet when the if is asked.",
            "Ask in the then: roll 1d6; if last roll > 3: …",
        )


def _check_for_a_target(rule: Rule) -> None:
    if rule.when in WITH_NOBODY_ELSE and any(map(_is_about_the_other, _outside_groups((*rule.facts, *rule.steps)))):
        raise Slip("target", f'There is no target when = "{rule.when}".', 'Say who, as in "each foe: take 1 damage".')


def _word_of(node: Node) -> Word | TestWord | DeedWord | None:
    if isinstance(node, Deed):
        return next(each for each in DEEDS if each.word == node.word)
    return WORDS[node.word] if isinstance(node, Figure | Is) else TESTS[node.word] if isinstance(node, Passes) else None


def _keys_of(node: Node) -> tuple[str, ...]:
    if isinstance(node, Adjust):
        return (node.figure, node.how, f"{node.figure} {node.how}") if node.figure != "ac" else (f"ac {node.how}",)
    if isinstance(node, Figure | Is):
        return (node.word, *node.names) if node.word == "ability" else (node.word,)
    return (node.word, node.name if node.word == "ability" else "") if isinstance(node, Passes | Deed) else ()


def _outside_groups(nodes: Iterable[object]) -> Iterator[Node]:
    inside = {id(each) for node in nodes_in(nodes) if isinstance(node, ForEach) for each in nodes_in(node.steps)}
    return (node for node in nodes_in(nodes) if id(node) not in inside)


def _is_about_the_other(node: Node) -> bool:
    return getattr(node, "who", None) == "other"


def _out_of_place(words: str, when: Moment, moments: tuple[Moment, ...]) -> Slip:
    allowed = listed([f'"{each}"' for each in moments], "or")
    rolled = ' To roll one, write "passes" or "fails" before it.' if words == "save" else ""
    return Slip(words, f'"{words}" is not known when = "{when}".', f"It is for when = {allowed}.{rolled}")


def _check_changes(rule: Rule) -> None:
    """Refuse a change that could not be made, or whose odds could not be given."""
    shape = shape_of(rule)
    for step in (node for node in nodes_in(rule.steps) if isinstance(node, Adjust)):
        inside = [*nodes_in([step.amount])]
        is_dice = step.figure.endswith(" dice") or (step.figure in _MAY_BE_DICE and step.how in ("add", "subtract"))
        if has_dice(step.amount):
            is_plain = all(node.sign in "+-*" for node in inside if isinstance(node, Arithmetic) and has_dice(node))
            if not (is_dice and is_plain):
                raise Slip(
                    "d", "Dice can only be added to damage or healing.", "Roll first: roll 1d4; +last roll to hit"
                )
    if not shape.figures.isdisjoint(BEFORE_ANY_BLOW) and (rule.may or rule.limit or shape.tests):
        raise Slip(
            "blow",
            "The number of blows is settled before any choice or roll.",
            'Use a circumstance, or "attack again".',
        )
    if rule.may and rule.when == "use":
        raise Slip("may", "Using a rule is a choice already.", "Leave `may` out.")
