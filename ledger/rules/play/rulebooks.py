"""`init`, and changes to the rules."""

import msgspec

from ledger.model.combatant import Combatant
from ledger.model.commands import ChangeRules, Init
from ledger.model.events import Founded, RulesAdopted
from ledger.model.refusal import Refusal
from ledger.model.rulebook import Rulebook
from ledger.rules.core.scene import Scene
from ledger.rules.games import ruleset_of
from ledger.rules.patches import Patch, patched
from ledger.rules.rows import rows_used


def init(scene: Scene, command: Init) -> None:
    if scene.state.rulebook:
        raise Refusal("This campaign has already begun.", "Name another file with -c, or use `rules set`.")
    scene.emit(Founded(command.name))
    scene.emit(RulesAdopted(command.rules))


def change_rules(scene: Scene, command: ChangeRules) -> None:
    if command.changes.get("tables"):
        scene.tables()
    state, changes = scene.state, dict(command.changes)
    for one in state.everyone:
        for table, row in rows_used(one):
            if changes.get(table, {}).get(row, {}) is None:
                changes[table] = {name: change for name, change in changes[table].items() if name != row}
                scene.note(f"{row} stays in the tables, since {one.name} has it.")
    scene.emit(RulesAdopted(amended(state.rules, changes)))


def amended(rules: Rulebook, changes: Patch) -> Rulebook:
    try:
        return patched(rules, changes)
    except msgspec.ValidationError as problem:
        raise Refusal(f"That change does not fit the rules in force: {problem}.", "Check `rules show`.") from None


def check_gear(rules: Rulebook, one: Combatant) -> None:
    """A row that was in the tables when a command was typed can be amended away before it is decided again."""
    tables = {"armor": rules.armor, "classes": ruleset_of(rules).classes()}
    for table, row in rows_used(one):
        if table in tables and row not in tables[table]:
            raise Refusal(f"These rules have no {row}.", "Check `rules show`.")
