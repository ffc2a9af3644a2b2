"""Refuses a part of a rule that is too large, or that could not do what it seems to say."""

import re
from collections.abc import Iterable, Iterator

from ledger.core.games import ruleset_of
from ledger.core.phrases.rules_in_force import settings_of
from ledger.model import limits
from ledger.model.facts import Arithmetic, Compare, Figure, Is, Node, Passes
from ledger.model.standing import Adjust, Deed, ForEach, Moment, Rule, has_dice, nodes_in
from ledger.model.words import listed
from ledger.readers.rules.names import Names
from ledger.readers.rules.text import Quotes, usual_form
from ledger.readers.words import brackets
from ledger.readers.words.mistakes import RuleMistake
from ledger.standing.forecast import BEFORE_ANY_BLOW
from ledger.standing.shapes import shape_of
from ledger.standing.step_words import DEEDS, TESTS, WITH_NOBODY_ELSE, DeedWord, TestWord
from ledger.standing.words import WORDS, Word

_MAY_BE_DICE = ("damage", "damage taken", "healing")


def check_size(text: str) -> None:
    """Refuse an `if` or a `then` that is over the limits, or whose brackets or quotes are not closed."""
    limits.at_most(limits.RULE_LENGTH, len(text), "characters in an if or a then", "Split the rule into parts.")
    plain = Quotes().hidden(text)
    depths = [0, *brackets.depths(plain)]
    if min(depths) < 0 or depths[-1]:
        raise RuleMistake(
            "(" if depths[-1] > 0 else ")", "Its brackets do not pair up.", "Close each one that is opened."
        )
    if re.search(r"""(?<!\w)['"]|['"](?!\w)""", plain):
        raise RuleMistake("'", "A quote is not closed.", "Put a name of your own between two: 'luck'.")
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


def check_part(rule: Rule, names: Names, on_a_mark: bool) -> None:
    """Refuse a part whose moment, facts and steps do not go together."""
    _check_words(rule, names)
    if not on_a_mark:
        _check_for_a_target(rule)
    _check_changes(rule)
    _check_dying(rule)


def _check_words(rule: Rule, names: Names) -> None:
    """Refuse a word that has no meaning at the rule's moment, or in this game."""
    lacking = ruleset_of(names.rules).words_lacking
    for node in nodes_in([rule]):
        if unknown := lacking.intersection(_keys_of(node)):
            raise RuleMistake("", f'The {names.rules.preset} rules have no use for "{min(unknown)}".', "Leave it out.")
        if (word := _word_of(node)) and word.moments and rule.when not in word.moments:
            raise _out_of_place(usual_form(word.forms).partition("{")[0].strip(), rule.when, word.moments)
        if isinstance(node, Deed) and node.word == "bleed" and settings_of(names.rules).get("bleeding") == "off":
            raise RuleMistake(
                "bleed",
                "Nobody bleeds while the setting bleeding is off.",
                "Turn it on, or write: marked cut, 1 damage a round",
            )
    if any(isinstance(node, Figure) and node.word == "last roll" for node in nodes_in(rule.facts)):
        raise RuleMistake(
            "last roll",
            "Nothing has been rolled yet when the if is asked.",
            "Ask in the then: roll 1d6; if last roll > 3: …",
        )


def _word_of(node: Node) -> Word | TestWord | DeedWord | None:
    if isinstance(node, Deed):
        return next(each for each in DEEDS if each.word == node.word)
    return WORDS[node.word] if isinstance(node, Figure | Is) else TESTS[node.word] if isinstance(node, Passes) else None


def _keys_of(node: Node) -> tuple[str, ...]:
    """Return the keys under which a ruleset's `words_lacking` might list the node."""
    if isinstance(node, Adjust):
        return (node.figure, node.how, f"{node.figure} {node.how}") if node.figure != "ac" else (f"ac {node.how}",)
    if isinstance(node, Figure | Is):
        return (node.word, *node.names) if node.word == "ability" else (node.word,)
    return (node.word, node.name if node.word == "ability" else "") if isinstance(node, Passes | Deed) else ()


def _out_of_place(words: str, when: Moment, moments: tuple[Moment, ...]) -> RuleMistake:
    allowed = listed([f'"{each}"' for each in moments], "or")
    rolled = ' To roll one, write "passes" or "fails" before it.' if words == "save" else ""
    return RuleMistake(words, f'"{words}" is not known when = "{when}".', f"It is for when = {allowed}.{rolled}")


def _check_for_a_target(rule: Rule) -> None:
    if rule.when in WITH_NOBODY_ELSE and any(map(_is_about_the_other, _outside_groups((*rule.facts, *rule.steps)))):
        raise RuleMistake(
            "target", f'There is no target when = "{rule.when}".', 'Say who, as in "each foe: take 1 damage".'
        )


def _outside_groups(nodes: Iterable[object]) -> Iterator[Node]:
    inside = {id(each) for node in nodes_in(nodes) if isinstance(node, ForEach) for each in nodes_in(node.steps)}
    return (node for node in nodes_in(nodes) if id(node) not in inside)


def _is_about_the_other(node: Node) -> bool:
    return getattr(node, "who", None) == "other"


def _check_changes(rule: Rule) -> None:
    """Refuse a change that could not be made, or whose odds could not be given."""
    shape = shape_of(rule)
    for step in (node for node in nodes_in(rule.steps) if isinstance(node, Adjust)):
        inside = [*nodes_in([step.amount])]
        is_dice = step.figure.endswith(" dice") or (step.figure in _MAY_BE_DICE and step.how in ("add", "subtract"))
        if has_dice(step.amount):
            is_plain = all(node.sign in "+-*" for node in inside if isinstance(node, Arithmetic) and has_dice(node))
            if not (is_dice and is_plain):
                raise RuleMistake(
                    "d", "Dice can only be added to damage or healing.", "Roll first: roll 1d4; +last roll to hit"
                )
    if not shape.figures.isdisjoint(BEFORE_ANY_BLOW) and (rule.may or rule.limit or shape.tests):
        raise RuleMistake(
            "blow",
            "The number of blows is settled before any choice or roll.",
            'Use a circumstance, or "attack again".',
        )
    if rule.may and rule.when == "use":
        raise RuleMistake("may", "Using a rule is a choice already.", "Leave `may` out.")


def _check_dying(rule: Rule) -> None:
    """Refuse a rule about 0 hp that would not do what it seems to say."""
    for node in nodes_in([rule]):
        if isinstance(node, Compare) and isinstance(node.left, Figure) and node.left.word == "hp" and _is_below_0(node):
            raise RuleMistake("hp", "Hit points stop at 0.", 'Damage past that is the excess, as in "excess < 10".')
    if rule.when == "down" and rule.steps == (Deed("die"),) and shape_of(rule).tests:
        hint = 'Say when they live: if = "passes save against death", then = "survive"'
        raise RuleMistake(
            "die", "At 0 hp they die unless a rule says otherwise, so the roll would change nothing.", hint
        )


def _is_below_0(comparison: Compare) -> bool:
    amount = comparison.right
    if isinstance(amount, Arithmetic):
        return (amount.sign, amount.right) == ("*", -1) or (amount.sign, amount.left) == ("-", 0)
    return isinstance(amount, int) and (amount < 0 or (amount == 0 and comparison.sign == "<"))
