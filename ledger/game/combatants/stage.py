"""`leave` and `enter`: going off stage, and coming back."""

from collections.abc import Iterable, Iterator
from typing import get_args

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, public_if_seen
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.sides import is_defeated, is_worth_xp
from ledger.core.state_changes import with_spoils
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import OneOf, argument, option
from ledger.game.combatants.joining import arrival_for_players, without
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Absence, Combatant
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.model.words import listed, normalize
from ledger.readers.words.finder import Finder


class Left(GameEvent, frozen=True, tag="Left"):
    """Someone left the stage."""

    who: Id
    absence: Absence
    together: bool = False
    """If True, they left with the whole of their side."""
    defeated: bool = False
    """If True, they count as defeated though they neither fled nor were taken, as a sleeping foe does."""

    for_players = public_if_seen("absence")

    def apply(self, state: State) -> State:
        fight = state.fight.number if state.fight.open else None
        one = replace(state.on_stage[self.who], absence=self.absence, left_fight=fight, left_with_side=self.together)
        state = replace(state, on_stage=without(state.on_stage, one.id), offstage={**state.offstage, one.id: one})
        is_out = one.dead or self.defeated or self.absence != "absent"
        beaten = fight is None and is_worth_xp(one, state.clashes) and is_out
        return with_spoils(state, [one.id]) if beaten else state

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        how = "" if self.absence == "absent" else f", {self.absence}"
        yield from narrator.about(self.who, ": off stage, defeated" if self.defeated else f": off stage{how}")


class Returned(GameEvent, frozen=True, tag="Returned"):
    """Someone came back on stage."""

    who: Id

    def apply(self, state: State) -> State:
        one = replace(state.offstage[self.who], absence=None, left_fight=None, left_with_side=False)
        on_stage = sorted([*state.on_stage.values(), one], key=lambda each: each.joined)
        return replace(state, on_stage={each.id: each for each in on_stage}, offstage=without(state.offstage, one.id))

    def for_players(self, redactor: Redactor) -> Event | None:
        return arrival_for_players(redactor, self)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield from narrator.about(self.who, ": back on stage")


class Leave(GameCommand, frozen=True, tag="leave"):
    """Send each one named off stage, as absent, fled or captive."""

    who: tuple[Id, ...]
    absence: Absence
    together: bool = False
    """If True, they were named as a side, and that name will bring them back."""
    as_they_stand: bool = False
    """If True, the GM did not say how they leave: a routed foe has fled, and a helpless one is defeated."""

    phase = "set-up"

    def decide(self, decision: Decision) -> None:
        for one in map(decision.who, self.who):
            is_beaten = is_worth_xp(one, decision.state.clashes) and is_defeated(one) and not one.dead
            if not (self.as_they_stand and is_beaten):
                decision.emit(Left(one.id, self.absence, self.together))
            elif one.standing == "routed":
                decision.emit(Left(one.id, "fled", self.together))
            else:
                decision.emit(Left(one.id, self.absence, self.together, defeated=True))


class Enter(GameCommand, frozen=True, tag="enter"):
    """Bring each one named back on stage, as they left it."""

    who: tuple[Id, ...]

    phase = "set-up"

    def decide(self, decision: Decision) -> None:
        for who in self.who:
            if who not in decision.state.offstage:
                raise Refusal(f"{decision.who(who).name} is already on stage.", "`status` shows who is.")
            decision.emit(Returned(who))


@play(
    "leave", "leave sly", listed=Listed("People", "Send off stage", "leave o1-2 --as fled"), position=50, up_front="as"
)
@argument("names", complete=completions.names)
@option(
    "--as",
    "absence",
    type=OneOf(get_args(Absence), prisoner="captive", captured="captive"),
    help="The fled and captive count as defeated. Without this, so do foes who are helpless, routed or charmed.",
)
def parse_leave(find: Finder, names: str, absence: Absence | None) -> Leave:
    """Send someone off stage, with their hit points and gear."""
    together = _is_a_side(names, find.state.on_stage.values())
    return Leave(find.many(names), absence or "absent", together, as_they_stand=absence is None)


@play("enter", listed=Listed("People", "Bring back on stage", "enter sly"), position=60)
@argument("names", complete=completions.absent)
def parse_enter(find: Finder, names: str) -> Enter:
    """Bring someone back on stage, as they left it. A side's name brings back the living who left with it."""
    named = [find.state.offstage[who] for who in find.off_stage(names)]
    if not _is_a_side(names, named):
        return Enter(tuple(one.id for one in named))
    if not (living := [one for one in named if not one.dead]):
        raise Refusal("All of them who are off stage are dead.", "To bring back a body, name its owner.")
    coming = [one for one in living if one.left_with_side] or living
    if staying := [one.name for one in living if one not in coming]:
        find.notes.append(f"Still off stage, having left apart from the rest: {listed(staying)}.")
    return Enter(tuple(one.id for one in coming))


def _is_a_side(typed: str, group: Iterable[Combatant]) -> bool:
    """Return True if what was typed is the name of the side of someone in the group."""
    return any(normalize(one.side) == normalize(typed) for one in group)
