"""The buttons of the Table page. Each sends a line, or opens the form that finishes one."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.core import levels, turns
from ledger.core.daily_uses import daily_uses_left
from ledger.core.games import ruleset_of
from ledger.core.phrases.sheets import is_arms
from ledger.core.phrases.supplies import by_spell_level
from ledger.core.presets import tables_of
from ledger.game.standing.offered import offers, why_not
from ledger.model.combatant import FOES, PARTY, Combatant
from ledger.model.redacted import has_figures
from ledger.model.standing import nodes_in
from ledger.model.state import State
from ledger.model.things import items_of
from ledger.readers.words.names import name_for
from ledger.readers.words.rule_names import known_circumstances
from ledger.readers.words.splitting import line_of


class Button(NamedTuple):
    label: str
    line: str
    opens_form: bool = False
    """If True, a form gives the rest of the line."""
    detail: str = ""
    repeats: bool = False
    """If True, it is often tapped several times running, so a quick second tap is no slip."""
    explains: int | None = None
    """The action whose why? it opens, in place of sending a line."""


def button(label: str, command: str, *words: str, detail: str = "") -> Button:
    """Return a button that sends a whole line."""
    return Button(label, line_of([*command.split(), *words]), detail=detail)


def form_button(label: str, command: str, *words: str, detail: str = "") -> Button:
    """Return a button that opens the form for the rest of a line."""
    return button(label, command, *words, detail=detail)._replace(opens_form=True)


def passing(state: State, group: list[Combatant]) -> Button:
    return button("Pass" if len(group) == 1 else f"Pass all {len(group)}", "pass", name_for(state, group))


def of_the_table(state: State) -> dict[str, list[Button]]:
    """Return the buttons that are shown while nobody is chosen, by heading."""
    if state.pending:
        return {}
    on_stage, fighting = list(state.on_stage.values()), state.fight.open
    foes = any(one.side != PARTY and not one.dead for one in on_stage)
    rooms = [button(title, "meet", title, detail="planned") for title, room in state.rooms.items() if not room.met]
    has_a_book = ruleset_of(state.rules).has_book_monsters()
    groups: dict[str, list[Button | None]] = {
        "Who": [
            form_button("Meet monsters", "meet") if has_a_book else form_button("Add foes", "add", "--side", FOES),
            form_button("Add someone", "add"),
            form_button("Bring back", "enter") if state.offstage else None,
            *(rooms[:4] if not foes else []),
        ],
        "Fight": [
            button("Surprise", "surprise") if foes and not state.round.number else None,
            form_button("Reaction", "react") if foes else None,
            button("Next round", "round") if fighting else None,
            form_button("Morale", "morale") if foes else None,
            button("End the fight", "fight end") if fighting else None,
            form_button("Flee", "flee") if foes else None,
            form_button("Send off", "leave") if foes else None,
        ],
        "Time": [
            *([] if fighting else [form_button("Explore", "explore"), Button("Rest a turn", "rest", repeats=True)]),
            *([] if fighting else [button("Sleep", "rest night"), button("Rest a day", "rest 1 day")]),
            form_button("Light", "light"),
            form_button("Wait", "wait"),
            None if fighting else form_button("Travel", "travel"),
        ],
        "Apply": [
            form_button("Hurt", "hurt"),
            form_button("Heal", "heal"),
            form_button("Mark", "mark"),
            form_button("Save", "save"),
            form_button("Check", "check"),
            form_button("Give", "give"),
            form_button("Circumstance", "circumstance") if known_circumstances(state) else None,
        ],
        "Record": [
            form_button("Note", "note", detail="only you see"),
            form_button("Tell", "tell", detail="players see"),
            form_button("Roll", "roll", "--secret", detail="only you see"),
            form_button("Open roll", "roll", "--open", detail="players see"),
            form_button("Award", "award") if on_stage else None,
            form_button("Buy", "buy") if on_stage and not state.fight.open else None,
            form_button("Pay", "pay") if on_stage and not state.fight.open else None,
            button("End the session", "session end")
            if state.session.open
            else form_button("Start a session", "session start"),
        ],
    }
    shown = {
        title: [*filter(None, buttons)] for title, buttons in groups.items() if on_stage or title in ("Who", "Record")
    }
    return {title: buttons for title, buttons in shown.items() if buttons}


def of_a_group(state: State, group: list[Combatant]) -> dict[str, list[Button]]:
    """Return the buttons for a kind or a side."""
    return {"Do": [*_of_anyone(state, group)], "Apply": _applying(state, group)}


def of_one(state: State, one: Combatant) -> dict[str, list[Button]]:
    if one.dead:
        does = [button("Bring back to life", "set", one.name, "hp=1"), button("Send off", "leave", one.name)]
        return {"Apply": [*does, *_revealing(state, [one])]}
    cures = [button(f"End {mark.label}", "unmark", one.name, mark.label) for mark in one.marks]
    if one.wounds:
        cures.append(button("Bandage", "bandage", one.name))
    is_able = turns.can_act(state, one)
    return {
        "Do": [*_of_anyone(state, [one]), *(_handling(state, one) if is_able else ())],
        "Use": [*_using(state, one)] if is_able else [],
        "Apply": [*_applying(state, [one]), *cures],
    }


def _of_anyone(state: State, group: list[Combatant]) -> Iterator[Button]:
    """Yield what one or several can do alike, each for those of them whom it concerns."""
    if waiting := [one for one in (*turns.yet_to_act(state), *turns.owed_a_blow(state)) if one in group]:
        yield passing(state, waiting)
    if steady := [one for one in group if one.sheet.morale and one.fighting]:
        yield button("Morale", "morale", name_for(state, steady))
    if routed := [one for one in group if one.standing == "routed"]:
        yield button("Rally", "rally", name_for(state, routed))
    yield from _revealing(state, group)


def _revealing(state: State, group: list[Combatant]) -> Iterator[Button]:
    if unseen := [one for one in group if one.sheet.secret]:
        yield button("Reveal", "set", name_for(state, unseen), "secret=no", detail="to the players")


def _applying(state: State, group: list[Combatant]) -> list[Button]:
    labels = {"hurt": "Hurt", "heal": "Heal", "mark": "Mark", "save": "Save", "give": "Give", "leave": "Send off"}
    names = name_for(state, group)
    return [form_button(label, command, names) for command, label in labels.items()]


def _handling(state: State, one: Combatant) -> Iterator[Button]:
    """Yield what they can do with their hands, other than strike."""
    name = one.name
    yield form_button("Wield", "wield", name)
    if one.hands.main:
        yield button(f"Drop the {one.hands.main}", "drop", name)
    if one.dropped:
        yield button(f"Pick up the {one.dropped[-1].item}", "pickup", name)
    if ruleset_of(state.rules).has_stance(one):
        other = "defensive" if one.stance == "offensive" else "offensive"
        yield button(f"Go {other}", "stance", name, other)
    if one.side == PARTY:
        is_lit = any(mark.light for mark in one.marks)
        yield (
            button("Put the light out", "light", name, "out")
            if is_lit
            else button("Light a torch", "light", name, "torch")
        )


def _using(state: State, one: Combatant) -> Iterator[Button]:
    name, tables = one.name, tables_of(state.rules)
    row = levels.level_reached(tables, one.sheet)
    if row and row.turning:
        # Players do not know which foes are undead, so they may try any.
        standing = (other for other in state.on_stage.values() if other.fighting)
        undead = (other.side for other in standing if "undead" in other.sheet.traits or not has_figures(other))
        yield from (button("Turn the undead", "turn", name, side) for side in dict.fromkeys(undead))
    for power in one.sheet.powers:
        left = daily_uses_left(state, one, power)
        yield form_button(power.name, "use", name, power.name, detail="" if left is None else f"{left} left")
    yield from (form_button(spell, "cast", name, spell, detail="spell") for spell in dict.fromkeys(one.ready))
    if not one.ready and ruleset_of(state.rules).has_spells() and (one.sheet.class_name or one.sheet.powers):
        slots = "" if one.prepared else by_spell_level(levels.slots_left(tables, one))
        yield form_button("Cast" if slots or not one.sheet.class_name else "Read a scroll", "cast", name, detail=slots)
    yield from _offered_by_rules(state, one)
    for thing, count in one.items.items():
        if count and thing not in tables.kinds_of_ammunition:
            yield form_button(thing, "use", name, thing, detail=str(count))
    for item in dict.fromkeys(items_of(one)):
        if item.magic and (item.magic.charges or not (item.magic.abilities or is_arms(state.rules, item))):
            yield form_button(str(item), "use", name, str(item), detail=str(item.magic.charges or ""))


def _offered_by_rules(state: State, one: Combatant) -> Iterator[Button]:
    """Yield the actions that house rules offer, if they could be taken now. One that may have a target asks for it."""
    for called, parts in offers(state, one).items():
        has_a_target = any(getattr(node, "who", "") == "other" for node in nodes_in(each.rule for each in parts))
        targets = [each for each in state.on_stage.values() if not each.dead] if has_a_target else [one]
        if any(why_not(state, one, called, target) is None for target in targets):
            yield (form_button if has_a_target else button)(called.capitalize(), "use", one.name, called)
