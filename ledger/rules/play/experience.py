"""`award` and `level`."""

from msgspec.structs import replace

from ledger.dice.cup import Ask
from ledger.dice.formula import Dice
from ledger.model import limits
from ledger.model.combatant import GP, PARTY, XP, Combatant, Sheet
from ledger.model.commands import Award, GainLevel
from ledger.model.events import Awarded, LevelGained, Shared, SheetRevised, Tallied
from ledger.model.refusal import Refusal
from ledger.model.rulings import Modifier, modifiers, total_of
from ledger.model.state import State
from ledger.model.tables import Bonus, Tables
from ledger.rules import levels
from ledger.rules.core.scene import Scene, amount_of
from ledger.rules.d20.lookups import adjustment, at_rank
from ledger.rules.games import d20_only
from ledger.rules.play.chapters import is_defeated
from ledger.rules.quoting import quoted
from ledger.rules.sides import is_charmed_foe, is_worth_xp

_WHOLE = 100
"""Per cent."""
_ABILITIES = [name for name in Bonus.__struct_fields__ if name != "percent"]


def uncounted(state: State) -> list[Combatant]:
    """Beaten foes whom no `fight end` has cleared away. While a fight goes on, only the dead are sure to stay so."""
    foes = (one for one in state.cast.values() if one.xp_counted_in is None and is_worth_xp(one, state.clashes))
    return [one for one in foes if (one.dead if state.fight.open else is_defeated(one))]


def award(scene: Scene, command: Award) -> None:
    state, tables = scene.state, scene.tables()
    partners = (one.id for one in state.cast.values() if one.side == PARTY and not is_charmed_foe(one))
    party = command.who or tuple(partners)
    if not party:
        raise Refusal("None of the party is on stage.", "Name those who share, or `enter` them.")
    sharers, beaten = scene.living(party), uncounted(state)
    foes, foes_xp = state.spoils.foes + len(beaten), state.spoils.xp + sum(one.sheet.xp for one in beaten)
    if not (foes or command.gp or command.xp):
        raise Refusal(
            "No foe has been defeated since the last award.", "For treasure add --gp N, and for the rest --xp N."
        )
    gp_xp = command.gp * tables.xp_per_gp
    scene.emit(Awarded(foes, foes_xp, command.gp, gp_xp, command.xp, tuple(one.id for one in beaten)))
    share = (foes_xp + gp_xp + command.xp) // len(sharers)
    parts = {one.id: tables.hireling_percent if one.sheet.hireling else _WHOLE for one in sharers}
    gold = {who: command.gp * part // max(1, sum(parts.values())) for who, part in parts.items()}
    for one in sharers:
        terms = _adjustments(tables, one, share, parts[one.id])
        scene.emit(Shared(one.id, share, terms))
        scene.emit(Tallied(one.id, XP, share + total_of(terms), "award"))
        if gold[one.id]:
            scene.emit(Tallied(one.id, GP, gold[one.id], "award"))
    if over := command.gp - sum(gold.values()):
        scene.note(f"{over:,} gp left over, and not shared.")


def _adjustments(tables: Tables, one: Combatant, share: int, part: int) -> tuple[Modifier, ...]:
    """Each step rounds down."""
    kept = share * part // _WHOLE
    earned = kept * (_WHOLE + prime_requisite(tables, one.sheet)) // _WHOLE
    beyond = levels.level_row(tables, one.sheet.class_name, one.sheet.level + 2)
    allowed = min(earned, max(0, beyond.xp - 1 - one.tallies.get(XP, 0))) if beyond else earned
    return modifiers(hireling=kept - share, prime_requisite=earned - kept, one_level=allowed - earned)


def prime_requisite(tables: Tables, sheet: Sheet) -> int:
    """In per cent."""
    career = tables.classes.get(sheet.class_name or "")
    rows = career.prime_requisite if career else ()
    met = (row for row in rows if all(getattr(sheet, name) >= getattr(row, name) for name in _ABILITIES))
    return max((row.percent for row in met), default=0)


def gain_level(scene: Scene, command: GainLevel) -> None:
    rules = d20_only(scene.state.rules, Refusal("Dungeons of Olde has no levels.", "Raise a stat with `set`."))
    (one,), tables = scene.living((command.who,)), scene.tables()
    sheet, row = one.sheet, levels.next_level(tables, one)
    if row is None or sheet.class_name is None:
        cause = f"The table has no level {sheet.level + 1} for a {sheet.class_name}." if sheet.class_name else None
        raise Refusal(cause or f"{one.name} has no class to gain a level in.", "Rule on it with `set`.")
    if (xp := one.tallies.get(XP, 0)) < row.xp:
        cause = f"{one.name} has {xp:,} XP, and level {sheet.level + 1} needs {row.xp:,}."
        scene.forbid("level", one, cause, f"If they had earned some before: set {quoted(one.name)} earned=N.")
    before, roll = levels.level_row(tables, sheet.class_name, sheet.level), None
    if before and row.hit_dice == before.hit_dice:
        terms = modifiers(flat_hp=row.flat_hp - before.flat_hp)
    else:
        roll = scene.ask(Ask("hp", one.id, one.name, Dice(1, rules.classes[sheet.class_name].hit_die), sheet.own_dice))
        terms = () if roll.announced else modifiers(constitution=adjustment(rules.base.strength, sheet.constitution))
        terms += modifiers(least_hp=max(0, 1 - amount_of(roll) - total_of(terms)))
    hp = (amount_of(roll) if roll else 0) + total_of(terms)
    limits.at_most(limits.NUMBER, sheet.max_hp + hp, "hit points")
    scene.emit(SheetRevised(one.id, replace(at_rank(rules, sheet, sheet.level + 1), max_hp=max(1, sheet.max_hp + hp))))
    scene.emit(LevelGained(one.id, roll.id if roll else None, terms, hp))
