"""The buttons for a light that is failing, gone or on the ground. Each finds someone who can see to it."""

from itertools import product
from typing import Literal

from ledger.app.screen.buttons import Button, button
from ledger.game.burning_lights import is_failing, lights
from ledger.game.days import living_party
from ledger.game.due import Due
from ledger.game.foresight import sure_refusal
from ledger.game.light import Light
from ledger.game.spare_lights import FUEL
from ledger.model.combatant import Combatant
from ledger.model.state import State

_FLAMES: tuple[Literal["torch", "lantern"], ...] = ("torch", "lantern")


def light_another(state: State, label: str, due: Due) -> Button:
    """Return the button that lights a torch or lantern: the same kind by the same bearer, if that can be."""
    if any(not is_failing(state, lit) for lit in lights(state)):
        return Button(label, "", detail="another is burning")
    able = sorted(_able(state), key=lambda one: one not in due.who)
    for one, source in product(able, sorted(_FLAMES, key=lambda flame: flame != due.what)):
        if _is_thought_to_have(state, one, source, due) and not sure_refusal(state, Light(one.id, source)):
            return button(label, "light", one.name, source, detail=f"{one.name} lights a {source}")
    return Button(label, "", detail="nothing left to light" if able else "nobody can light another")


def pick_up_light(state: State, label: str, due: Due) -> Button:
    """Return the button that has its owner, or else someone else, pick a light up."""
    if not (able := sorted(_able(state), key=lambda one: one not in due.who)):
        return Button(label, "")
    return button(label, "pickup", able[0].name, due.what, detail=f"{able[0].name} picks it up")


def _able(state: State) -> list[Combatant]:
    return [one for one in living_party(state) if one.fighting and not one.charmed]


def _is_thought_to_have(state: State, one: Combatant, source: str, due: Due) -> bool:
    """Return True if they have such a light. `light` asks no questions of one whose things are not counted."""
    if (one in due.who and source == due.what) or one.items.get(source):
        return True
    if any(each.owner == one.id and each.label == source and each.ends is None for each in state.spare_lights):
        return True
    return source == "torch" and not any(FUEL[source] in each.items for each in living_party(state))
