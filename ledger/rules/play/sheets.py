"""`add` and `set`: filling in a combatant's sheet, and revising it."""

from itertools import chain, count, islice

import msgspec
from msgspec.structs import asdict, replace

from ledger.dice.cup import Ask, Cup
from ledger.dice.notation import parse
from ledger.model import limits
from ledger.model.combatant import FOES, PARTY, XP, Combatant, Hands, Sheet, Standing, Strike
from ledger.model.commands import Add, Details, Grasp, HpChange, Newcomer, Set
from ledger.model.events import (
    Collapsed,
    Died,
    HpRuled,
    Joined,
    Recovered,
    Routed,
    SheetRevised,
    Tallied,
    Wielded,
    WrittenOut,
)
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.model.words import fold
from ledger.rules.core.scene import Scene, amount_of
from ledger.rules.games import ruleset_of
from ledger.rules.play import advice
from ledger.rules.play.hands import grasped
from ledger.rules.play.rulebooks import check_gear
from ledger.rules.quoting import quoted


def add(scene: Scene, command: Add) -> None:
    before = scene.state
    ids = (f"{scene.action}.{index}" for index in count())
    for newcomer in command.newcomers:
        for name in _names(scene, newcomer):
            limits.at_most(
                limits.CAST, len(scene.state.cast) + 1, "combatants on stage", "`fight end` clears the foes."
            )
            _enlist(scene, next(ids), name, newcomer.details)
    advice.on_names_taken(scene, before)


def _names(scene: Scene, newcomer: Newcomer) -> list[str]:
    if newcomer.count is None:
        return [newcomer.name]
    dice = parse(newcomer.count)
    number = dice if isinstance(dice, int) else amount_of(scene.ask(Ask("count", None, "", dice)))
    limits.at_most(limits.COUNT, number, "combatants added at once")
    state = scene.state
    taken = {fold(one.name) for one in state.everyone if not _replaceable(state, one)}
    numbered = (f"{newcomer.name}{number}" for number in count(1))
    return list(islice((name for name in numbered if fold(name) not in taken), max(1, number)))


def _replaceable(state: State, one: Combatant) -> bool:
    """Off stage, and neither a living member of the party nor part of the present fight."""
    in_this_fight = state.fight.open and one.left_fight == state.fight.number
    return one.absence is not None and (one.dead or one.side != PARTY) and not in_this_fight


def _claim(scene: Scene, who: str, sheet: Sheet) -> None:
    """Names must differ by more than case, or nobody could type them."""
    state, name, side = scene.state, fold(sheet.name), fold(sheet.side)
    if name in (PARTY, FOES, side):
        raise Refusal(f'"{sheet.name}" is the name of a side.', "Choose another name.")
    for other in state.everyone:
        if other.id == who or fold(other.name) != name:
            continue
        if other.absence is None:
            raise Refusal(
                f"Someone is already called {other.name}.", "Choose another name, or number them with --count."
            )
        if other.side == PARTY and not other.dead:
            raise Refusal(f"{other.name} is only off stage.", f"Bring them back with: enter {quoted(other.name)}")
        if other.absence == "captive" and not other.dead:
            scene.emit(SheetRevised(other.id, replace(other.sheet, name=_prisoners_name(scene.state, other))))
        else:
            scene.emit(WrittenOut(other.id))


def _prisoners_name(state: State, one: Combatant) -> str:
    """Return a free name for a prisoner whose own is wanted by a newcomer."""
    taken = {fold(other.name) for other in state.everyone}
    titles = chain(["captive"], (f"captive {number}" for number in count(2)))
    return next(name for title in titles if fold(name := f"{title} {one.name}"[: limits.NAME]) not in taken)


def _enlist(scene: Scene, who: str, name: str, told: Details) -> None:
    ruleset = ruleset_of(scene.state.rules)
    one = _revised(scene, Combatant(who, 0, Sheet(name, secret=scene.remarks.secret), Hands(), 1), told)
    _claim(scene, who, one.sheet)
    dice = parse(told.hp) if told.hp else told.sheet.get("max_hp") or ruleset.hit_points(scene, one.sheet)
    hp = max(1, dice if isinstance(dice, int) else amount_of(scene.ask(Ask("hp", who, name, dice))))
    scene.emit(Joined(who, replace(one.sheet, max_hp=max(hp, one.sheet.max_hp)), one.hands, hp))
    _note_earned(scene, scene.who(who), told)


def _note_earned(scene: Scene, one: Combatant, told: Details) -> None:
    if told.earned is not None and (change := told.earned - one.tallies.get(XP, 0)):
        scene.emit(Tallied(one.id, XP, change, "so far"))
    if told.sheet.get("xp") and one.side == PARTY and one.sheet.kind is None:
        scene.note(f"xp is what defeating {one.name} is worth. For experience so far: set {quoted(one.name)} earned=N")


def _revised(scene: Scene, one: Combatant, told: Details) -> Combatant:
    ruleset, grasp = ruleset_of(scene.state.rules), told.grasp
    sheet = msgspec.convert(asdict(one.sheet) | told.sheet, Sheet)
    if "level" in told.sheet and not sheet.class_name:
        raise Refusal(f"{sheet.name} has no class to have a level in.", "Give a class too, or hit dice with hd.")
    one = replace(one, sheet=ruleset.completed(sheet, told))
    check_gear(scene.state.rules, one)
    hands = one.hands if grasp == Grasp() else grasped(scene, one, grasp)
    one = replace(one, hands=replace(hands, carried=hands.carried + told.carry))
    if told.damage:
        one = _with_damage(one, told.damage)
    if told.ac is not None or "armor" in told.sheet:
        plain = replace(one, sheet=replace(one.sheet, ac_adjustment=0), conditions=(), stance="offensive")
        if (ac := ruleset.armor_class(plain)) is not None:
            one = replace(one, sheet=replace(one.sheet, ac_adjustment=0 if told.ac is None else told.ac - ac))
    return one


def _with_damage(one: Combatant, damage: str) -> Combatant:
    if one.hands.main:
        return replace(one, hands=replace(one.hands, main=replace(one.hands.main, damage=damage)))
    return replace(one, sheet=replace(one.sheet, strikes=(Strike("attack", damage),)))


def set_(scene: Scene, command: Set) -> None:
    told = command.details
    if "name" in told.sheet and len(command.who) > 1:
        raise Refusal("Several combatants cannot take one name.", "Rename them one at a time.")
    for old in map(scene.who, command.who):
        new = _revised(scene, old, told)
        if new.name != old.name:
            before = scene.state
            _claim(scene, old.id, new.sheet)
            advice.on_names_taken(scene, before)
        hp_change, max_hp_change = _hp_changes(scene, old, command)
        new = replace(new, sheet=replace(new.sheet, max_hp=max(1, new.sheet.max_hp + max_hp_change)))
        hp = max(0, (_hp_roll(scene, old, told.hp) if told.hp else min(old.hp, new.sheet.max_hp)) + hp_change)
        if hp_change or max_hp_change:
            limits.at_most(limits.NUMBER, max(hp, new.sheet.max_hp), "hit points")
        if hp > new.sheet.max_hp:
            if "max_hp" in told.sheet or command.max_hp_change:
                raise Refusal(
                    f"{hp} hp is more than the max_hp of {new.sheet.max_hp}.", "Lower one or raise the other."
                )
            scene.note(f"{new.name}'s max_hp rises to {hp} with it.")
            new = replace(new, sheet=replace(new.sheet, max_hp=hp))
        if new.sheet != old.sheet:
            scene.emit(SheetRevised(old.id, new.sheet))
        if new.hands != old.hands:
            scene.emit(Wielded(old.id, new.hands))
        _rule_on_health(scene, old, hp, told.standing)
        _note_earned(scene, scene.who(old.id), told)
    if not scene.events:
        scene.note("That changes nothing.")


def _hp_roll(scene: Scene, one: Combatant, amount: str) -> int:
    dice = parse(amount)
    return dice if isinstance(dice, int) else amount_of(scene.ask(Ask("hp", one.id, one.name, dice)))


def _hp_changes(scene: Scene, one: Combatant, command: Set) -> tuple[int, int]:
    """To hp and to max_hp. The same dice for both are rolled once, as for a new level."""
    changes = (command.hp_change, command.max_hp_change)
    if any(changes) and one.dead and len(command.who) > 1:
        scene.note(f"{one.name} is dead, so their hit points stay as they are.")
        return 0, 0
    amounts: dict[HpChange | None, int] = {None: 0}
    for change in filter(None, dict.fromkeys(changes)):
        amounts[change] = max(0, _hp_roll(scene, one, change.amount)) * (-1 if change.loss else 1)
    return amounts[command.hp_change], amounts[command.max_hp_change]


def _rule_on_health(scene: Scene, one: Combatant, hp: int, standing: Standing | None) -> None:
    """Hit points and standing are kept in step, whichever of them the GM ruled on."""
    at_zero = ruleset_of(scene.state.rules).at_zero_hp
    if standing is None:
        standing = one.standing if bool(hp) == bool(one.hp) else "up" if hp else at_zero
    elif standing == "dead":
        hp = 0
    elif hp == 0 and standing != at_zero:
        hp = 1
    if hp != one.hp:
        scene.emit(HpRuled(one.id, hp - one.hp))
    if standing != one.standing:
        events = {
            "up": Recovered(one.id),
            "routed": Routed(one.id),
            "unconscious": Collapsed(one.id, "ruling", None),
            "dead": Died(one.id, "ruling", None),
        }
        scene.emit(events[standing])


def try_adding(state: State, newcomers: list[Newcomer], number: int) -> State:
    """A trial, with every die showing 1, that raises what a real `add` would. `number` keeps trials' ids apart."""
    scene = Scene(state, Cup("", tool=lambda roll, die, sides: 1), -number)
    add(scene, Add(tuple(newcomers)))
    return scene.state
