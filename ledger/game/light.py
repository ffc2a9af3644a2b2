"""`light`, and a light changing hands. While it burns in someone's hand, it is a condition on them."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.narrator import Narrator
from ledger.core.phrases import sheets
from ledger.core.said import Said
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import OneOf, argument
from ledger.game.acting import check_able, spend_round
from ledger.game.effects.applying import EffectSource, apply
from ledger.game.effects.conditions import Marked, Unmarked
from ledger.game.spare_lights import FUEL, LightSetAside, SpareLightGone, on_the_ground, rounds_left
from ledger.game.supplies import Counted, use_up
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant
from ledger.model.effects import Effect, Span
from ledger.model.ids import Id
from ledger.model.standing import Condition
from ledger.model.state import SpareLight, State
from ledger.readers.words.finder import Finder
from ledger.text.quoting import quoted

_A_LIGHT = re.compile(r"(?i)(?:the )?(?:lit )?(torch|lantern)")


class Light(GameCommand, frozen=True, tag="light"):
    """Light a torch or a lantern, or put it out. A light is a condition that lasts as long as its fuel."""

    who: Id
    source: Literal["torch", "lantern"] | None
    """If this is None, their light is put out."""
    takes_the_round: bool = False
    """False for putting one out, and in older logs."""

    def decide(self, decision: Decision) -> None:
        (one,) = decision.living((self.who,))
        if self.takes_the_round:
            spend_round(decision, one.id)
        if self.source is None:
            if not (lit := [mark for mark in one.marks if mark.light]):
                raise Refusal(f"{one.name} has no light to put out.", "`status` shows who has.")
            # A spell of light is put out only if there is no flame.
            for mark in [mark for mark in lit if mark.label in FUEL] or lit:
                if rounds := _burning(decision.state, one, mark.label):
                    secret = mark.secret or decision.remarks.secret
                    decision.emit(LightSetAside(SpareLight(one.id, mark.label, rounds, secret=secret)))
                decision.emit(Unmarked(one.id, mark.label))
            return
        if (spare := _put_out(decision.state, one, self.source)) and not _burning(decision.state, one, self.source):
            decision.emit(SpareLightGone(spare, "taken"))
            _hold(decision, one, self.source, spare.rounds)
            return
        tables = decision.tables()
        use_up(decision, one, FUEL[self.source])
        turns = tables.torch_turns if self.source == "torch" else tables.lantern_turns
        burning = Effect(condition=Condition(self.source, light=True), lasts=Span(str(turns), "turns"))
        apply(decision, burning, [one], EffectSource(None))

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        return _tell_without_going_out(narrator, event)


class PassLight(GameCommand, frozen=True, tag="pass light"):
    """Hand over a torch or lantern that has been lit, with the time that it has left."""

    who: Id
    giver: Id
    source: str

    def decide(self, decision: Decision) -> None:
        (one,), giver = decision.living((self.who,)), decision.who(self.giver)
        if one.id == giver.id:
            raise Refusal("Nobody gives to themselves.", "Name someone else, or leave out --from.")
        if _burning(decision.state, giver, self.source):
            _take_from(decision, one, giver, self.source)
        elif spare := _put_out(decision.state, giver, self.source):
            decision.emit(SpareLightGone(spare, "taken"))
            decision.emit(LightSetAside(replace(spare, owner=one.id, secret=spare.secret or decision.remarks.secret)))
            _move_count(decision, giver.id, one, self.source)
        else:
            raise Refusal(f"{giver.name} has no {self.source} that has been lit.", "`status` shows who has.")

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        return _tell_changing_hands(narrator, event)


class DropLight(GameCommand, frozen=True, tag="drop light"):
    """Let a torch or lantern fall. It burns on where it lies."""

    who: Id
    source: str

    def decide(self, decision: Decision) -> None:
        one = decision.who(self.who)
        if not (rounds := _burning(decision.state, one, self.source)):
            raise Refusal(f"{one.name} has no lit {self.source} to drop.", f"See: status {quoted(one.name)}")
        secret = decision.remarks.secret or any(mark.secret for mark in one.marks if mark.label == self.source)
        decision.emit(LightSetAside(SpareLight(one.id, self.source, rounds, decision.state.clock + rounds, secret)))
        decision.emit(Unmarked(one.id, self.source))

    def doers(self, state: State) -> Sequence[str | None]:
        return [self.who]

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        return _tell_without_going_out(narrator, event)


class PickUpLight(GameCommand, frozen=True, tag="pickup light"):
    """Spend the round fetching a light that burns on the ground, or where its bearer fell."""

    who: Id
    source: str

    def decide(self, decision: Decision) -> None:
        (one,) = decision.living((self.who,))
        check_able(decision, one, "pick anything up")
        spend_round(decision, one.id)
        if lying := [each for each in on_the_ground(decision.state) if each.label == self.source]:
            decision.emit(SpareLightGone(lying[-1], "taken"))
            _hold(decision, one, self.source, rounds_left(decision.state, lying[-1]))
            _move_count(decision, lying[-1].owner, one, self.source)
        elif bearer := _fallen_bearer(decision.state, self.source):
            _take_from(decision, one, bearer, self.source)
        else:
            raise Refusal(f"No {self.source} is burning on the ground.", f"Light one: light {quoted(one.name)}")

    def doers(self, state: State) -> Sequence[str | None]:
        return [self.who]

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        return _tell_changing_hands(narrator, event)


@play(
    "light",
    "light odo lantern",
    "light brom out",
    listed=Listed("Exploring", "Light a torch or lantern", "light brom torch"),
    position=20,
)
@argument("name", complete=completions.name)
@argument(
    "source",
    type=OneOf(("torch", "lantern", "out"), lamp="lantern", off="out"),
    default="torch",
    metavar="[torch|lantern|out]",
)
def parse_light(find: Finder, name: str, source: Literal["torch", "lantern", "out"]) -> Light:
    """Light a torch or a lantern, or put it out.

    One that was put out is lit again, with the time that it had left. Otherwise it uses a torch or a flask of oil, if
    theirs are counted. To move a light, use `give sly torch --from brom`, `drop brom torch` and `pickup sly torch`.
    """
    return Light(find.one(name), None if source == "out" else source, takes_the_round=source != "out")


def handing_over(find: Finder, names: str, words: Sequence[str], giver: str | None) -> PassLight | None:
    """Return the command for a `give` that means the giver's light. With a number, it means spare ones."""
    if giver is None or (source := _source_in(words)) is None:
        return None
    one, takers = find.on_stage.one(giver), find.many(names)
    has_one = _burning(find.state, one, source) or _put_out(find.state, one, source)
    return PassLight(takers[0], one.id, source) if has_one and len(takers) == 1 else None


def picking_up(find: Finder, name: str, words: Sequence[str]) -> PickUpLight | None:
    """Return the command for a `pickup` that means a light: by its name, or as all that they have dropped."""
    state, one = find.state, find.on_stage.one(name)
    if not words:
        own = [each for each in on_the_ground(state) if each.owner == one.id]
        return PickUpLight(one.id, own[-1].label) if own and not one.dropped else None
    if (source := _source_in(words)) is None:
        return None
    is_lying = _fallen_bearer(state, source) or any(each.label == source for each in on_the_ground(state))
    is_a_weapon = any(each.item.name == source for other in state.on_stage.values() for each in other.dropped)
    return PickUpLight(one.id, source) if is_lying or not is_a_weapon else None


def _source_in(words: Sequence[str]) -> str | None:
    found = _A_LIGHT.fullmatch(" ".join(words))
    return found[1].lower() if found else None


def _burning(state: State, one: Combatant, source: str) -> int:
    """Return the rounds left in the torch or lantern that someone holds, or 0 if they hold none."""
    flames = (ends for mark, ends in one.conditions if mark.light and mark.label == source and source in FUEL)
    return max(0, (next(flames, None) or 0) - state.clock)


def _put_out(state: State, one: Combatant, source: str) -> SpareLight | None:
    """Return a light of theirs that was put out with time left."""
    theirs = (each for each in state.spare_lights if each.owner == one.id and each.label == source)
    return next((each for each in theirs if each.ends is None), None)


def _fallen_bearer(state: State, source: str) -> Combatant | None:
    fallen = (one for one in state.on_stage.values() if one.helpless)
    return next((one for one in fallen if _burning(state, one, source)), None)


def _hold(decision: Decision, one: Combatant, source: str, rounds: int) -> None:
    """Put a burning light in someone's hand, or refuse if they hold one like it."""
    if _burning(decision.state, decision.who(one.id), source):
        raise Refusal(f"{one.name} already holds a lit {source}.", f"First: light {quoted(one.name)} out")
    decision.emit(Marked(one.id, Condition(source, light=True, secret=decision.remarks.secret), rounds))


def _take_from(decision: Decision, one: Combatant, bearer: Combatant, source: str) -> None:
    decision.emit(Unmarked(bearer.id, source))
    _hold(decision, one, source, _burning(decision.state, bearer, source))
    _move_count(decision, bearer.id, one, source)


def _move_count(decision: Decision, owner: Id, one: Combatant, source: str) -> None:
    """Count a lantern as its new holder's. A torch is its own fuel, and left the count when it was lit."""
    giver = decision.state.on_stage.get(owner)
    if giver and giver.id != one.id and FUEL[source] != source and giver.items.get(source):
        decision.emit(Counted(giver.id, source, -1))
        decision.emit(Counted(one.id, source, 1))


def _tell_without_going_out(narrator: Narrator, event: GameEvent) -> Iterable[Said]:
    """Tell an event, but leave the end of a light's condition to the sentence about its being set aside."""
    if isinstance(event, Unmarked) and any(each.light.label == event.label for each in narrator.all_of(LightSetAside)):
        return ()
    return event.tell(narrator)


def _tell_changing_hands(narrator: Narrator, event: GameEvent) -> Iterable[Said]:
    if isinstance(event, Marked) and event.condition.light:
        left = f", with {sheets.duration(event.rounds, narrator.after.rules)} left" if event.rounds else ""
        return narrator.about(event.who, f" takes the {event.condition.label}{left}")
    if isinstance(event, Unmarked) and event.label in FUEL:
        return narrator.about(event.who, f" no longer holds the {event.label}", "quiet")
    return () if isinstance(event, Counted) else event.tell(narrator)
