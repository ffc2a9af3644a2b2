"""Reads what `try` is given as a proposal: names of rules or presets, a file, settings or a rule of one's own."""

from itertools import count
from pathlib import Path
from random import Random

from msgspec.structs import replace

from analytics.balance.fights.unrecorded import UnrecordedDice
from analytics.balance.trying.proposal import Proposal
from ledger.core import presets
from ledger.core.games import is_same_game
from ledger.core.patches import difference
from ledger.game.deciding import decide
from ledger.game.rulebooks import ChangeRules
from ledger.grammar.requests.trying import Try
from ledger.kernel.refusal import Refusal
from ledger.model.rulebook import Rulebook
from ledger.model.state import State
from ledger.readers.files import rule_files
from ledger.readers.rules import adding, library
from ledger.readers.settings.rule_changes import from_pairs
from ledger.readers.words.matching import did_you_mean, pick_word, same_word
from ledger.readers.words.name_matching import by_start, find_titles
from ledger.text.quoting import quoted

_UNNAMED = "your-rule"


def proposal(state: State, request: Try, folder: Path, notes: list[str]) -> Proposal:
    """Return what the request proposes, as the `rules` commands would adopt it. Any advice is added to `notes`."""
    if not (request.words or request.parts or request.changes or request.without):
        raise Refusal(
            "Say what to try.", "For example: `try cleave`, `try our-rules.toml` or `try --set damage=variable`."
        )
    if not request.parts and not request.names_a_file and (pair := next((w for w in request.words if "=" in w), None)):
        raise Refusal(f'"{pair[:80]}" is a setting, and no rule.', f"Type: try --set {quoted(pair[:80])}")
    if request.circumstances and not request.parts:
        raise Refusal("--circumstance is for a rule of your own.", "Give the rule too, with --rule.")
    rules = state.rules
    if request.parts:
        name = " ".join(request.words) or _unused_name(rules)
        if name in library.names() and name not in rules.standing:
            notes.append(f"{name} is here the name of your own rule. The library's {name} is not tried.")
        rules = adding.own_rule(state, name, request.parts, None, None, request.circumstances)
    else:
        for name in _names(rules, request):
            rules = _named(replace(state, rulebook=rules), name, request, folder, notes)
    for name in request.without:
        if not rules.standing:
            raise Refusal("No rule has been added, so there is none to do without.", "For a setting, use --set.")
        rules = _without(rules, pick_word(name, rules.standing, "rule"))
    if not is_same_game(state.rules, rules):
        raise Refusal(
            "A campaign cannot cross between Dungeons of Olde and the d20 games, so its fights cannot either.",
            "Try rules for the game that you play.",
        )
    change = ChangeRules(difference(state.rules, from_pairs(rules, request.changes)))
    adopted = decide(replace(state, pending=None), change, UnrecordedDice(Random(0)), 0)
    notes += adopted.notes
    return Proposal(state.rules, adopted.state.rules)


def _unused_name(rules: Rulebook) -> str:
    names = (f"{_UNNAMED}-{number}" if number > 1 else _UNNAMED for number in count(1))
    return next(name for name in names if not adding.name_in_force(rules, name))


def _names(rules: Rulebook, request: Try) -> list[str]:
    """Return the words as one name if they make one, or else each as a name, with any preset first."""
    whole = " ".join(request.words)
    if len(request.words) == 1 or request.names_a_file or _is_known(rules, whole):
        return [whole]
    if unknown := [word for word in request.words if not _is_known(rules, word)]:
        hint = did_you_mean(unknown[0], library.names()) or did_you_mean(whole, library.names())
        raise Refusal(
            f'The library has no rule "{whole[:80]}", nor "{unknown[0][:80]}".',
            hint or "`rules library` lists them. To try several together, give one word for each.",
        )
    return sorted(dict.fromkeys(request.words), key=lambda word: not _is_a_preset(word))


def _is_known(rules: Rulebook, text: str) -> bool:
    """Return True if the text could mean a preset, a rule in force or a rule of the library's."""
    names = {*rules.standing, *library.names()}
    return bool(text) and bool(_is_a_preset(text) or by_start(text, names) or find_titles(text, library.names()))


def _named(state: State, text: str, request: Try, folder: Path, notes: list[str]) -> Rulebook:
    """Return the rules with the file, preset or rule that the text names. A rule that is in force is taken out."""
    rules = state.rules
    name = None if request.names_a_file else _in_force(rules, text)
    if name:
        notes.append(f"{name} is in force already, so this tries doing without it.")
        return _without(rules, name)
    if request.names_a_file or _is_a_preset(text):
        loaded = rule_files.preset_or_file(text, folder, request.encoding, notes, state.book)
        if difference(presets.preset(rules.preset), rules) or loaded.preset != rules.preset:
            notes.append(f"As with `rules load`, {text} takes the place of today's preset and all your changes to it.")
        return loaded
    return adding.from_the_library(rules, text)


def _is_a_preset(text: str) -> bool:
    return bool(same_word(text, presets.names()))


def _in_force(rules: Rulebook, text: str) -> str | None:
    """Return the rule in force that the text names, or abbreviates."""
    if (name := adding.name_in_force(rules, text)) or _is_a_preset(text):
        return name
    found = by_start(text, {*rules.standing, *library.names()})
    name = found[0] if len(found) == 1 else adding.library_name(text)
    return name if name in rules.standing else None


def _without(rules: Rulebook, name: str) -> Rulebook:
    return replace(rules, standing={key: rule for key, rule in rules.standing.items() if key != name})
