"""The top of the Table page: its heading, what is due, and what moves play on.

A button with no line, and no action to explain, is only words, for what has nothing to tap.
"""

from collections.abc import Iterator

from ledger.app.screen.buttons import Button, button, form_button
from ledger.app.screen.lighting import light_another, pick_up_light
from ledger.core.games import ruleset_of
from ledger.core.sides import friendly_sides, is_charmed_foe
from ledger.declaring.requests import Play
from ledger.game.attack.odds import odds
from ledger.game.days import living_party
from ledger.game.disputes import raised_by, waiting
from ledger.game.due import Due, Kind, due, due_in_words
from ledger.game.exploring import Explore
from ledger.game.foresight import sure_refusal
from ledger.game.money.hirelings import is_partner
from ledger.game.morale import owed_morale
from ledger.game.rest import Rest
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import FOES, PARTY, Combatant
from ledger.model.state import State
from ledger.queries import chances, situation
from ledger.readers.words.names import name_for
from ledger.text.lines import fitted, printable

_HEADLINES: dict[Kind, str] = {
    "wandering": "Wandering monsters",
    "dark": "In the dark",
    "fallen light": "The light is down",
    "light": "A light is failing",
    "bleeding": "Wounds to bind",
    "routed": "Still routed",
    "surprise": "Taken by surprise",
}
"""What is due and keeps the table from being quiet."""
_WORDS_SHOWN = 40


def headline(state: State) -> str:
    """Return the board's heading: where play stands, in a few words."""
    if state.fight.open:
        return situation.where(state) if state.round.number else state.fight_title
    if not state.on_stage:
        return "An empty table"
    party = [one for one in state.on_stage.values() if one.side == PARTY]
    if not party:
        return "Waiting for the party"
    if all(one.fallen for one in party):
        return "The party has fallen"
    if any(not one.dead and _camp(state, one) != PARTY for one in state.on_stage.values()):
        return "A meeting in the dark" if state.in_the_dark else "A meeting"
    return next((_HEADLINES[each.kind] for each in due(state) if each.kind in _HEADLINES), "All is quiet")


def next_up(state: State) -> Button | None:
    """Return the button that moves play on, or None if something must be seen to first."""
    if state.pending:
        return None
    sides = _camps_standing(state)
    rising = any(one.wakes_at is not None and not one.hp and one.sheet.regeneration for one in state.on_stage.values())
    if state.fight.open and len(sides) < 2 and not rising:
        return button("End the fight", "fight end")
    if len(sides) > 1 or state.fight.open:
        return button("Next round" if state.round.number else "Roll initiative", "round")
    # Another turn would pass the wandering monsters by, so it is no longer the obvious thing to tap.
    can_go_on = sides and not state.wanderers and not _bar_to_exploring(state)
    return Button("Explore a turn", "explore", repeats=True) if can_go_on else None


def that_are_due(state: State) -> Iterator[Button]:
    yield from _disputes(state)
    if state.pending:
        yield button("Roll the damage", "then damage")
        for maneuver, chance in chances.maneuvers(odds(state, state.pending.attack, hit_made=True)).items():
            yield button(f"Try to {maneuver}", "then", maneuver, detail=chance)
        return
    yield from _morale_checks(state)
    yield from (_button_for(state, each) for each in due(state))
    yield from (Button(words, "") for words in (situation.sitting_out(state), _bar_to_exploring(state)) if words)


def _disputes(state: State) -> Iterator[Button]:
    """Yield a button for each ruling in dispute. A lone dispute has room to show how its words begin."""
    every = waiting(state)
    words = fitted(printable(every[0].text), _WORDS_SHOWN, pad=False) if len(every) == 1 else ""
    for ruling in dict.fromkeys(each.ruling for each in every):
        label = f"#{ruling} disputed by {raised_by(state, waiting(state, ruling))}"
        yield Button(label, "", detail=words, explains=ruling)


def _camp(state: State, one: Combatant) -> str:
    """Return their side, or the party's if they are a friend to it."""
    return PARTY if one.side in friendly_sides(state.clashes) or is_charmed_foe(one) else one.side


def _camps_standing(state: State) -> set[str]:
    return {_camp(state, one) for one in state.on_stage.values() if one.fighting}


def _bar_to_exploring(state: State) -> str:
    """Return why a turn of exploring would be refused, if that is what comes next."""
    is_next = not state.fight.open and len(_camps_standing(state)) == 1
    refusal = sure_refusal(state, Explore()) if is_next else None
    return f"Before going on: {refusal.cause}" if refusal else ""


def _morale_checks(state: State) -> Iterator[Button]:
    """Yield a button for each side, which checks only those who are still owed a check."""
    owed = owed_morale(state)
    for side in dict.fromkeys(one.side for one in owed):
        group = [one for one in owed if one.side == side]
        is_whole_side = group == [one for one in state.on_stage.values() if one.side == side and one.fighting]
        names = side if is_whole_side else name_for(state, group)
        yield button(f"Morale due: {side}", "morale", names, detail="roll it" if is_whole_side else f"for {len(group)}")


def _button_for(state: State, each: Due) -> Button:
    """Return the button that deals with one thing, or only its words if nothing can be done from here."""
    words = due_in_words(each)
    label = words[:1].upper() + words[1:] if each.kind in ("wandering", "dark", "rest") else words
    names = name_for(state, each.who) if each.who else ""
    match each.kind:
        case "surprise":
            return button(label, "round", detail="begin the round")
        case "unseen":
            return button(label, "set", names, "secret=no", detail="reveal")
        case "wandering" if each.what and _can_be_read(state, each.what):
            return Button("Wandering monsters", each.what, detail=each.what)
        case "wandering":
            has_a_book = ruleset_of(state.rules).has_book_monsters()
            return form_button(label, "meet") if has_a_book else form_button(label, "add", "--side", FOES)
        case "dark" | "light":
            return light_another(state, label, each)
        case "fallen light":
            return pick_up_light(state, label, each)
        case "bleeding":
            return button(label, "bandage", names, detail="bandage")
        case "routed":
            return button(label, "rally", names, detail="rally")
        case "rations":
            return form_button(label, "give", names, detail="give some")
        case "rest" if not sure_refusal(state, Rest()):
            return button(label, "rest", detail="one turn")
        case "award" if any(map(is_partner, living_party(state))):
            return form_button(label, "award")
        case "level":
            return button(label, "level", names)
    return Button(label, "")


def _can_be_read(state: State, line: str) -> bool:
    """Return False for a line that leaves the GM something to choose, such as how many heads a hydra has."""
    request = parse_line(line).request
    try:
        return isinstance(request, Play) and bool(request.resolve(state))
    except Refusal:
        return False
