"""Founding a campaign, and changing its rules: `rules set`, `load`, `add` and `remove`."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from ledger.core import knowledge, presets
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, public
from ledger.core.games import is_same_game
from ledger.core.narrator import Narrator
from ledger.core.patches import Patch, difference, patched
from ledger.core.phrases.rules_in_force import changes_in_words
from ledger.core.redactor import Redactor
from ledger.core.rows import rows_used
from ledger.core.said import Said
from ledger.declaring import completions
from ledger.declaring.commands import play
from ledger.declaring.options import encoding_option
from ledger.declaring.parameters import FileName, FormField, argument, option
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.redacted import only
from ledger.model.rulebook import D20Rules, Rulebook
from ledger.model.state import State
from ledger.readers.words.finder import Finder
from ledger.readers.words.matching import pick_word
from ledger.standing import wording
from ledger.standing.bearing import in_order


class Founded(GameEvent, frozen=True, tag="Founded"):
    """The campaign was given its name."""

    name: str

    for_players = public("name")

    def apply(self, state: State) -> State:
        return replace(state, name=self.name)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(f"The campaign begins: {self.name}", "heading")


class RulesAdopted(GameEvent, frozen=True, tag="RulesAdopted"):
    """These rules are in force from now on."""

    rules: Rulebook

    def apply(self, state: State) -> State:
        if state.rulebook and state.rules.base.rounds_per_turn != self.rules.base.rounds_per_turn:
            state = replace(state, recounted=(state.clock, state.turns))
        return replace(state, rulebook=self.rules, rules_number=state.rules_number + 1)

    def for_players(self, redactor: Redactor) -> Event | None:
        return only(self, rules=knowledge.rulebook(redactor.step.after))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        old = narrator.step.before.rulebook
        parent = old or (presets.preset(self.rules.preset) if self.rules.preset in presets.names() else self.rules)
        changes = changes_in_words(difference(parent, self.rules))
        if old:
            yield Said(f"Rules from now on: {changes or 'no change'}", "notable")
        elif changes:
            yield Said(f"Rules: {self.rules.preset}, with {changes}")
        else:
            yield Said(f"Rules: {self.rules.preset}")
        for name, rule in in_order(self.rules).items():
            was = old.standing.get(name) if old else None
            if was is None or was.parts != rule.parts:
                yield Said(f"{name}: {wording.whole(rule)}", "quiet")


class Init(GameCommand, frozen=True, tag="init"):
    """Begin a campaign, with its name and its rules. It is the first action of every log."""

    name: str
    rules: Rulebook

    phase = "set-up"
    permanent = True

    def decide(self, decision: Decision) -> None:
        if decision.state.rulebook:
            raise Refusal("This campaign has already begun.", "Name another file with -c, or use `rules set`.")
        decision.emit(Founded(self.name))
        decision.emit(RulesAdopted(self.rules))


class ChangeRules(GameCommand, frozen=True, tag="rules"):
    """Change the rules from now on. A row that someone is using cannot be taken out of its table."""

    changes: dict[str, Any]
    """This is what differs from the rules in force, as a JSON merge patch."""

    phase = "set-up"

    def decide(self, decision: Decision) -> None:
        if self.changes.get("tables"):
            decision.tables()
        state, changes = decision.state, dict(self.changes)
        for one in state.everyone:
            for table, row in rows_used(one):
                if changes.get(table, {}).get(row, {}) is None:
                    changes[table] = {name: change for name, change in changes[table].items() if name != row}
                    decision.note(f"{row} stays in the tables, since {one.name} has it.")
        rules = _with_changes(state.rules, changes)
        decision.emit(RulesAdopted(rules))
        changes_dice = any(
            row and "damage" in row for name, row in changes.get("weapons", {}).items() if name in state.rules.weapons
        )
        if changes_dice and isinstance(rules, D20Rules) and rules.settings.damage not in ("variable", "fighters"):
            decision.note(
                f"With damage={rules.settings.damage}, a weapon's own dice are not used. They are with damage=variable."
            )


@play(
    "rules set",
    "rules set disarm=off weight=heavier",
    'rules set damage=variable "weapons.hand axe.damage=2d4"',
    position=71,
)
@argument(
    "changes",
    nargs=-1,
    required=True,
    metavar="KEY=VALUE...",
    fields=[FormField("key=value")],
    complete=completions.setting,
)
def parse_rules_set(find: Finder, changes: tuple[str, ...]) -> ChangeRules:
    """Change settings or table rows, from now on. Earlier rulings stand."""
    from ledger.readers.settings import rule_changes

    return _command_to_change(find.state.rules, rule_changes.from_pairs(find.state.rules, changes))


@play("rules load", "rules load our-rules.toml", "rules load bx", position=72)
@argument("file", type=FileName())
@encoding_option
def parse_rules_load(find: Finder, file: str, encoding: str | None) -> ChangeRules:
    """Play by a house-rules file or a preset, from now on. It takes the place of all earlier changes."""
    from ledger.readers.files import rule_files

    return _command_to_change(
        find.state.rules, rule_files.preset_or_file(file, find.folder, encoding, find.notes, find.state.book)
    )


@play(
    "rules add",
    "rules add cleave",
    'rules add mighty --rule "when hit, if natural 20: double damage" --by "The Tuesday table"',
    'rules add lucky --rule "when check, may, once a day, if save: best of two"',
    position=76,
)
@argument("words", nargs=-1, required=True, metavar="NAME", complete=completions.library_rule)
@option("--rule", "parts", multiple=True, metavar='"when …: …"', help="A rule of your own. It repeats, for each part.")
@option("--by", metavar="AUTHOR", help="Whose rule it is.")
@option("--about", metavar="TEXT", help="What it is for.")
@option("--circumstance", "circumstances", multiple=True, metavar="NAME=MEANING", help="One that it asks about.")
def parse_rules_add(
    find: Finder,
    words: tuple[str, ...],
    parts: tuple[str, ...],
    by: str | None,
    about: str | None,
    circumstances: tuple[str, ...],
) -> ChangeRules:
    """Adopt a rule from `rules library`, or one of your own, from now on. It replaces any of the same name."""
    from ledger.readers.rules import adding

    old = find.state.rules
    if parts:
        return _command_to_change(old, adding.own_rule(find.state, " ".join(words), parts, by, about, circumstances))
    if by or about or circumstances:
        raise Refusal("--by, --about and --circumstance are for a rule of your own.", "Give the rule too, with --rule.")
    return _command_to_change(old, adding.from_the_library(old, " ".join(words)))


@play("rules remove", "rules remove cleave", position=77)
@argument("words", nargs=-1, required=True, metavar="NAME", complete=completions.house_rule)
def parse_rules_remove(find: Finder, words: tuple[str, ...]) -> ChangeRules:
    """Drop a rule, from now on. Earlier rulings stand, and so do any marks that it has left."""
    if not find.state.rules.standing:
        raise Refusal(
            "No rule has been added, so there is none to remove.", "A setting is turned off with `rules set`."
        )
    return ChangeRules({"standing": {pick_word(" ".join(words), find.state.rules.standing, "rule"): None}})


def _with_changes(rules: Rulebook, changes: Patch) -> Rulebook:
    """Return the rules with the changes made, or refuse if they do not fit."""
    try:
        return patched(rules, changes)
    except msgspec.ValidationError as problem:
        raise Refusal(f"That change does not fit the rules in force: {problem}.", "Check `rules show`.") from None


def _command_to_change(old: Rulebook, new: Rulebook) -> ChangeRules:
    """Return the command that turns the old rules into the new, or refuse if they are for another game."""
    if not is_same_game(old, new):
        raise Refusal("A campaign cannot cross between Dungeons of Olde and the d20 games.", "Start a new campaign.")
    return ChangeRules(difference(old, new))
