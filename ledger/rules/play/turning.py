"""`turn`: a cleric against the undead."""

from fractions import Fraction

from ledger.dice.formula import Dice
from ledger.model.combatant import Combatant
from ledger.model.commands import TurnUndead
from ledger.model.effects import Condition, Effect, Quota
from ledger.model.events import Spared, TurningTried
from ledger.model.refusal import Refusal
from ledger.model.rulings import Modifier
from ledger.rules import levels
from ledger.rules.core.checks import Check, foregone
from ledger.rules.core.scene import Scene
from ledger.rules.effects.applying import EffectSource, apply, within_reach
from ledger.rules.games import d20_only
from ledger.rules.play.powers import check_able

TURNED = "turned"
_2D6 = Dice(2, 6)
_COLUMNS = {0: 0, 1: 0, 2: 1, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 7, 9: 7}
"""By hit dice. 2 with a star has the next one."""
_TURNED = Effect(routs=True, condition=Condition(TURNED))
_DESTROYED = Effect(kills=True)


def turn(scene: Scene, command: TurnUndead) -> None:
    d20_only(scene.state.rules, Refusal("Dungeons of Olde has no clerics to turn the undead.", "Use `roll` and `set`."))
    cleric, tables = scene.who(command.who), scene.tables()
    row = levels.level_reached(tables, cleric.sheet)
    if row is None or not row.turning:
        raise Refusal(f"{cleric.name} is not a cleric, and cannot turn the undead.", "Check the name with `status`.")
    check_able(scene, cleric, "turn the undead")
    targets = [one for one in scene.living(command.targets, "Pick another target.") if one.id != cleric.id]
    scene.acting(cleric.id)
    for one in targets:
        if "undead" not in one.sheet.traits:
            scene.emit(Spared(one.id, cleric.id, "turning", "not_undead"))
    undead = [one for one in targets if "undead" in one.sheet.traits]
    # Those who are fleeing already would use up the hit dice.
    undead = [one for one in undead if not any(mark.label == TURNED for mark in one.marks)] or undead
    cells = {one.id: _cell(row.turning, one) for one in undead}
    roll = scene.roll("turning", cleric, _2D6, judged=True) if any(map(str.isdigit, cells.values())) else None
    shaken = []
    for one in undead:
        cell = cells[one.id]
        ruling = foregone(cell != "-")
        if roll and cell.isdigit():
            ruling = _check(cell).judge(roll)
        scene.emit(TurningTried(cleric.id, one.id, ruling, cell == "D"))
        shaken += [one] * ruling.passed
    source = EffectSource(cleric, "turning", "turning")
    reached = within_reach(scene, Effect(quota=Quota(tables.turning_hd, at_least_one=True)), shaken, source)
    apply(scene, _DESTROYED, [one for one in reached if cells[one.id] == "D"], source)
    apply(scene, _TURNED, [one for one in reached if cells[one.id] != "D"], source)


def chance(row: tuple[str, ...], one: Combatant) -> Fraction:
    """For a cleric with that row of the table, before the hit dice are rolled."""
    cell = _cell(row, one)
    return _check(cell).chance if cell.isdigit() else Fraction(cell != "-")


def _check(cell: str) -> Check:
    return Check(_2D6, (), (Modifier("turning", int(cell)),))


def _cell(row: tuple[str, ...], one: Combatant) -> str:
    column = _COLUMNS.get(one.rank, len(row)) + (one.rank == 2 and one.sheet.stars > 0)
    return row[column] if column < len(row) else "-"
