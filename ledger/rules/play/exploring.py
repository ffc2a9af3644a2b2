"""`explore`, `light` and `rest`."""

from ledger.dice.cup import Ask
from ledger.dice.formula import D6
from ledger.dice.notation import parse
from ledger.model import events as e
from ledger.model import limits
from ledger.model.book import WanderingTable
from ledger.model.combatant import PARTY, Combatant
from ledger.model.commands import Explore, Light, Rest
from ledger.model.effects import Condition, Effect, Span
from ledger.model.refusal import Refusal
from ledger.model.rulings import Modifier
from ledger.model.tables import OIL, RATION, TORCH
from ledger.rules.core.checks import Check
from ledger.rules.core.scene import Scene, amount_of
from ledger.rules.effects.applying import EffectSource, apply
from ledger.rules.effects.spans import rounds_in_a
from ledger.rules.play.passing_time import pass_time

_FUEL = {"torch": TORCH, "lantern": OIL}


def explore(scene: Scene, command: Explore) -> None:
    if scene.state.fight.open:
        raise Refusal("Nobody explores in the middle of a fight.", "Close it first with: fight end")
    limits.at_most(limits.EXPLORING, command.turns, "turns in one `explore`")
    tables, table = scene.tables(), command.table
    if (name := table.name if table else None) != scene.state.exploring.table:
        scene.emit(e.TableChosen(name))
    check = Check(D6, (), (Modifier("wandering", tables.wandering_chance),), under=True)
    for _ in range(command.turns):
        pass_time(scene, scene.state.rounds_left_in_turn)
        scene.emit(e.TurnExplored())
        if tables.wandering_every and scene.state.exploring.turns % tables.wandering_every == 0:
            ruling = check.judge(scene.roll("wandering", None, D6))
            scene.emit(e.WanderingChecked(ruling))
            if ruling.passed:
                return _who_comes(scene, table)
    return None


def _who_comes(scene: Scene, table: WanderingTable | None) -> None:
    if table:
        roll = scene.roll("encounter", None, parse(table.dice))
        if (row := table.rows.get(str(roll.total))) is None:
            raise Refusal(f"{table.name} has no row {roll.total}.", f"It is rolled on {table.dice}.")
        scene.emit(e.WanderersCame(table.name, roll.id, row))


def light(scene: Scene, command: Light) -> None:
    (one,) = scene.living((command.who,))
    if command.source is None:
        if not (lit := [mark for mark in one.marks if mark.light]):
            raise Refusal(f"{one.name} has no light to put out.", "`status` shows who has.")
        # A spell of light is put out only if there is no flame.
        for mark in [mark for mark in lit if mark.label in _FUEL] or lit:
            scene.emit(e.Unmarked(one.id, mark.label))
        return
    tables = scene.tables()
    scene.use_up(one, _FUEL[command.source])
    turns = tables.torch_turns if command.source == "torch" else tables.lantern_turns
    apply(
        scene,
        Effect(condition=Condition(command.source, light=True), lasts=Span(str(turns), "turns")),
        [one],
        EffectSource(None),
    )


def rest(scene: Scene, command: Rest) -> None:
    limits.at_most(limits.DAYS_OF_REST, command.days, "days of rest")
    rules, tables = scene.state.rules, scene.tables()
    if scene.state.fight.open:
        scene.note("The fight is still open. If it is over: fight end")
    if not command.days:
        pass_time(
            scene, rounds_in_a(rules, "hours", tables.night_hours) if command.night else rounds_in_a(rules, "turns")
        )
    for _ in range(command.days):
        pass_time(scene, rounds_in_a(rules, "days"))
        for one in [one for one in scene.state.cast.values() if one.side == PARTY and not one.dead]:
            scene.use_up(one, RATION)
            _mend(scene, one, tables.rest_healing)
    scene.emit(e.Rested(command.night or command.days > 0))


def _mend(scene: Scene, one: Combatant, dice: str) -> None:
    """No die is asked of one who is whole."""
    if one.hp < one.sheet.max_hp:
        roll = scene.ask(Ask("hp", one.id, one.name, parse(dice)))
        scene.emit(e.Healed(one.id, min(max(0, amount_of(roll)), one.sheet.max_hp - one.hp), None, roll.id))
        if one.hp == 0 and scene.who(one.id).hp:
            scene.emit(e.Recovered(one.id))
