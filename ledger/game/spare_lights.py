"""Torches and lanterns that are put out, or burning on the ground."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.narrator import Narrator
from ledger.core.phrases import sheets
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import without_one
from ledger.game.harm import Died
from ledger.kernel.events import Event
from ledger.model.redacted import only
from ledger.model.state import SpareLight, State
from ledger.model.tables import OIL, TORCH

FUEL = {"torch": TORCH, "lantern": OIL}
"""The lights that are flames, with what each burns."""


class LightSetAside(GameEvent, frozen=True, tag="LightSetAside"):
    """A light was put out or dropped, with time left."""

    light: SpareLight

    def apply(self, state: State) -> State:
        return replace(state, spare_lights=(*state.spare_lights, self.light))

    def for_players(self, redactor: Redactor) -> Event | None:
        return only(self, "light") if _is_known(redactor, self.light) else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        light, name = self.light, narrator.name(self.light.owner)
        left = sheets.duration(light.rounds, narrator.after.rules)
        if light.ends is None:
            yield Said(f"{name}'s {light.label} is out, with {left} left", "notable")
        else:
            yield Said(f"{name} drops the {light.label}, which burns on for {left}")


class SpareLightGone(GameEvent, frozen=True, tag="SpareLightGone"):
    """A light that was put out or on the ground is so no longer."""

    light: SpareLight
    how: Literal["taken", "burnt out", "left behind"]

    def apply(self, state: State) -> State:
        return replace(state, spare_lights=without_one(state.spare_lights, self.light))

    def for_players(self, redactor: Redactor) -> Event | None:
        return only(self, "light how") if _is_known(redactor, self.light) else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        if self.how != "taken":
            yield Said(f"The {self.light.label} on the ground is {self.how}", "notable")


def on_the_ground(state: State) -> list[SpareLight]:
    return [each for each in state.spare_lights if each.ends is not None]


def rounds_left(state: State, light: SpareLight) -> int:
    return light.rounds if light.ends is None else max(0, light.ends - state.clock)


def burn_down(decision: Decision) -> None:
    """End each light on the ground whose time is up."""
    for light in on_the_ground(decision.state):
        if not rounds_left(decision.state, light):
            decision.emit(SpareLightGone(light, "burnt out"))


def drop_the_lights_of_the_dead(decision: Decision, before: State) -> None:
    """Leave burning on the ground the flames of those who have died since `before`. Death ends every condition."""
    clock = decision.state.clock
    for who in [event.who for event in decision.events if isinstance(event, Died)]:
        bearer = before.on_stage.get(who) if who in decision.state.on_stage else None
        for mark, ends in bearer.conditions if bearer else ():
            if mark.light and mark.label in FUEL and ends is not None and ends > clock:
                decision.emit(LightSetAside(SpareLight(who, mark.label, ends - clock, ends, mark.secret)))


def leave_behind(decision: Decision) -> None:
    """Give up the lights on the ground, as the party moves on."""
    for light in on_the_ground(decision.state):
        decision.emit(SpareLightGone(light, "left behind"))


def _is_known(redactor: Redactor, light: SpareLight) -> bool:
    return not light.secret and redactor.knows(light.owner)
