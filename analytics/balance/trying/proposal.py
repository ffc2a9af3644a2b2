"""Reads what is to be tried, and finds how it differs from today's rules."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from analytics.balance.fights.fight import UnrecordedDice
from ledger.core import presets
from ledger.core.games import is_same_game
from ledger.core.patches import Patch, difference
from ledger.core.phrases.rules_in_force import changes_in_words
from ledger.game.deciding import decide
from ledger.game.rulebooks import ChangeRules
from ledger.grammar.requests.trying import Try
from ledger.kernel.refusal import Refusal
from ledger.model.rulebook import Rulebook
from ledger.model.standing import Rule
from ledger.model.state import State
from ledger.model.words import normalize
from ledger.readers.files import rule_files
from ledger.readers.rules import adding, library
from ledger.readers.settings.rule_changes import from_pairs
from ledger.readers.words.matching import matches, pick_word

_OUTCOME_OF_SETTING = {
    **dict.fromkeys(["disarm", "disarm_target", "weight", "pickup", "pickup_feet"], "disarm"),
    **dict.fromkeys(["break", "break_target", "break_weight"], "break"),
    **dict.fromkeys(["breakage", "breakage_scale", "breakage_by"], "breakage"),
    "knockout": "knockout",
    "bleeding": "bleed",
}


class Proposal(NamedTuple):
    """Today's rules, and those that are proposed in their place."""

    today: Rulebook
    proposed: Rulebook

    @property
    def patch(self) -> Patch:
        return difference(self.today, self.proposed)

    def __str__(self) -> str:
        return changes_in_words(self.patch) or "no change"

    @property
    def rules(self) -> list[str]:
        """Return the names of the house rules that are added, dropped or rewritten."""
        names = dict.fromkeys([*self.proposed.standing, *self.today.standing])
        return [name for name in names if _parts(self.today, name) != _parts(self.proposed, name)]

    @property
    def outcomes(self) -> list[str]:
        """Return the manoeuvres and weapons' specials whose settings change."""
        changed = self.patch.get("settings", {})
        return [*dict.fromkeys(outcome for key, outcome in _OUTCOME_OF_SETTING.items() if key in changed)]

    @property
    def changes_settings_or_tables(self) -> bool:
        return bool(self.patch.keys() - {"standing", "preset"})

    def without_its_rules(self) -> "Proposal":
        """Return the changes to settings and tables alone."""
        return Proposal(self.today, replace(self.proposed, standing=self.today.standing))

    def parts_of(self, name: str) -> Sequence[Rule]:
        """Return a rule's parts as they are proposed or, if it is dropped, as they are today."""
        return _parts(self.proposed, name) or _parts(self.today, name)


def _parts(rules: Rulebook, name: str) -> Sequence[Rule]:
    return rules.standing[name].parts if name in rules.standing else ()


def read(state: State, request: Try, folder: Path, notes: list[str]) -> Proposal:
    """Return what the request proposes, as the `rules` commands would adopt it. Any advice is added to `notes`."""
    if not (request.words or request.changes or request.without):
        raise Refusal(
            "Say what to try.", "For example: `try cleave`, `try our-rules.toml` or `try --set damage=variable`."
        )
    if request.parts and not request.words:
        raise Refusal("The rule has no name.", 'For example: try mighty --rule "when hit, if natural 20: top damage"')
    if request.circumstances and not request.parts:
        raise Refusal("--circumstance is for a rule of your own.", "Give the rule too, with --rule.")
    rules = _named(state, request, folder, notes) if request.words else state.rules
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


def _named(state: State, request: Try, folder: Path, notes: list[str]) -> Rulebook:
    """Return the rules with the file, preset or rule that the words name. A rule that is in force is taken out."""
    text, rules = " ".join(request.words), state.rules
    if request.parts:
        return adding.own_rule(state, text, request.parts, None, None, request.circumstances)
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
    return normalize(text) in map(normalize, presets.names())


def _in_force(rules: Rulebook, text: str) -> str | None:
    """Return the rule in force that the text names, or abbreviates."""
    if (name := adding.name_in_force(rules, text)) or _is_a_preset(text):
        return name
    found = matches(text, ((each, each) for each in {*rules.standing, *library.names()}))
    name = found[0] if len(found) == 1 else adding.library_name(text)
    return name if name in rules.standing else None


def _without(rules: Rulebook, name: str) -> Rulebook:
    return replace(rules, standing={key: rule for key, rule in rules.standing.items() if key != name})
