"""What can be done now, each as a line or the start of one."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.core import levels, turns
from ledger.core.games import ruleset_of
from ledger.core.presets import tables_of
from ledger.core.sides import friendly_sides, is_charmed_foe
from ledger.game import due
from ledger.game.attack.odds import odds
from ledger.game.due import due_in_words
from ledger.game.morale import morale_unchecked
from ledger.game.powers import uses_left
from ledger.model.combatant import PARTY, Combatant
from ledger.model.state import State
from ledger.queries import chances
from ledger.readers.words.splitting import line_of


class Deed(NamedTuple):
    label: str
    line: str
    unfinished: bool = False
    """A form gives the rest of the line."""
    detail: str = ""


def deed(label: str, *words: str, detail: str = "") -> Deed:
    """A label that ends in … opens a form."""
    return Deed(label.removesuffix("…"), line_of([*words[0].split(), *words[1:]]), label.endswith("…"), detail)


def next_up(state: State) -> Deed | None:
    """What moves play on."""
    friends = friendly_sides(state.clashes)
    standing = (one for one in state.on_stage.values() if one.fighting)
    sides = {PARTY if one.side in friends or is_charmed_foe(one) else one.side for one in standing}
    rising = any(one.wakes_at is not None and not one.hp for one in state.on_stage.values())
    if state.fight.open and len(sides) < 2 and not rising:
        return deed("End the fight", "fight end")
    if len(sides) > 1 or state.fight.open:
        return deed("Next round" if state.round.number else "Roll initiative", "round")
    return deed("Explore a turn", "explore") if sides else None


def that_are_due(state: State) -> Iterator[Deed]:
    if state.pending:
        yield deed("Roll the damage", "then damage")
        for maneuver, chance in chances.maneuvers(odds(state, state.pending.attack, hit_made=True)).items():
            yield deed(f"Try to {maneuver}", "then", maneuver, detail=chance)
        return
    for side in morale_unchecked(state):
        yield deed(f"Morale due: {side}", "morale", side, detail="roll it")
    for each in due.due(state):
        name, text = each.who.name if each.who else "", due_in_words(each)
        yield {
            "light": deed(
                text, "light", name, "lantern" if each.what == "lantern" else "torch", detail="light another"
            ),
            "rest": deed("Rest due", "rest", detail="one turn"),
            "award": deed(f"{text}…", "award"),
            "level": deed(text, "level", name),
        }[each.kind]


def of_the_table(state: State) -> dict[str, list[Deed]]:
    """By heading."""
    cast, fighting = list(state.on_stage.values()), state.fight.open
    foes = any(one.side != PARTY and not one.dead for one in cast)
    rooms = [deed(title, "meet", title, detail="planned") for title, room in state.rooms.items() if not room.met]
    groups: dict[str, list[Deed | None]] = {
        "Who": [
            deed("Meet monsters…", "meet") if ruleset_of(state.rules).has_book_monsters() else None,
            deed("Add someone…", "add"),
            deed("Bring back…", "enter") if state.offstage else None,
            *(rooms[:4] if not foes else []),
        ],
        "Fight": [
            deed("Surprise", "surprise") if foes and not state.round.number else None,
            deed("Reaction…", "react") if foes else None,
            deed("Next round", "round") if fighting else None,
            deed("Morale…", "morale") if foes else None,
            deed("End the fight", "fight end") if fighting else None,
            deed("Send off…", "leave") if foes else None,
        ],
        "Time": [
            *([] if fighting else [deed("Explore…", "explore"), deed("Rest a turn", "rest")]),
            *([] if fighting else [deed("Sleep", "rest night"), deed("Rest a day", "rest 1 day")]),
            deed("Light…", "light"),
            deed("Wait…", "wait"),
        ],
        "Befall": [
            deed("Hurt…", "hurt"),
            deed("Heal…", "heal"),
            deed("Mark…", "mark"),
            deed("Save…", "save"),
            deed("Give…", "give"),
        ],
        "Record": [
            deed("Note…", "note", detail="only you see"),
            deed("Tell…", "tell", detail="players see"),
            deed("Roll…", "roll", "--secret", detail="only you see"),
            deed("Open roll…", "roll", "--open", detail="players see"),
            deed("Award…", "award") if cast else None,
            deed("End the session", "session end") if state.session.open else deed("Start a session…", "session start"),
        ],
    }
    shown = {title: [*filter(None, deeds)] for title, deeds in groups.items() if cast or title in ("Who", "Record")}
    return {title: deeds for title, deeds in shown.items() if deeds}


def of_a_side(state: State, side: str) -> dict[str, list[Deed]]:
    routed = any(one.side == side and one.standing == "routed" for one in state.on_stage.values())
    does = [deed("Attack…", "attack", side), deed("Morale", "morale", side), *[deed("Rally", "rally", side)] * routed]
    return {"Do": does, "Befall": _befalling(side)}


def of_one(state: State, one: Combatant) -> dict[str, list[Deed]]:
    if one.dead:
        return {"Befall": [deed("Bring back to life", "set", one.name, "hp=1"), deed("Send off", "leave", one.name)]}
    able = turns.can_act(state, one)
    cures = [deed(f"End {mark.label}", "unmark", one.name, mark.label) for mark in one.marks]
    cures += [deed("Bandage", "bandage", one.name)] * bool(one.wounds)
    cures += [deed("Rally", "rally", one.name)] * (one.standing == "routed")
    groups = {"Do": [*_doing(state, one)], "Use": [*_using(state, one)]} if able else {}
    return {title: deeds for title, deeds in (groups | {"Befall": [*_befalling(one.name), *cures]}).items() if deeds}


def _befalling(names: str) -> list[Deed]:
    labels = {"hurt": "Hurt…", "heal": "Heal…", "mark": "Mark…", "save": "Save…", "give": "Give…", "leave": "Send off…"}
    return [deed(label, command, names) for command, label in labels.items()]


def _doing(state: State, one: Combatant) -> Iterator[Deed]:
    name, rules = one.name, state.rules
    if turns.able_attackers(state, [one]):
        yield deed("Attack with options…", "attack", name)
    yield deed("Wield…", "wield", name)
    if one.hands.main:
        yield deed(f"Drop the {one.hands.main}", "drop", name)
    if one.dropped:
        yield deed(f"Pick up the {one.dropped[-1].item}", "pickup", name)
    if ruleset_of(rules).has_stance(one):
        other = "defensive" if one.stance == "offensive" else "offensive"
        yield deed(f"Go {other}", "stance", name, other)
    if one.sheet.morale:
        yield deed("Morale", "morale", name)
    if one.side == PARTY:
        lit = any(mark.light for mark in one.marks)
        yield deed("Put the light out", "light", name, "out") if lit else deed("Light a torch", "light", name, "torch")


def _using(state: State, one: Combatant) -> Iterator[Deed]:
    name, tables = one.name, tables_of(state.rules)
    row = levels.level_reached(tables, one.sheet)
    if row and row.turning:
        undead = (other.side for other in state.on_stage.values() if "undead" in other.sheet.traits and other.fighting)
        yield from (deed("Turn the undead", "turn", name, side) for side in dict.fromkeys(undead))
    yield from (deed(f"{spell}…", "cast", name, spell, detail="spell") for spell in dict.fromkeys(one.ready))
    if not one.ready and ruleset_of(state.rules).has_spells() and (one.sheet.class_name or one.sheet.powers):
        slots = "" if one.prepared else "/".join(map(str, levels.slots_left(tables, one)))
        yield deed("Cast…" if slots or not one.sheet.class_name else "Read a scroll…", "cast", name, detail=slots)
    for power in one.sheet.powers:
        left = uses_left(state, one, power)
        yield deed(f"{power.name}…", "use", name, power.name, detail="" if left is None else f"{left} left")
    yield from (deed(f"{item}…", "use", name, item, detail=str(count)) for item, count in one.items.items() if count)
