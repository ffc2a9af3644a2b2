"""Losing and regaining hit points, falling, and getting up again."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec.structs import replace

from ledger.core.event import GameEvent, not_told, public_if_seen
from ledger.core.narrator import Narrator
from ledger.core.phrases import sheets, sums
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed, with_hp, with_one
from ledger.kernel.events import Event
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.rulings import Modifier
from ledger.model.state import State
from ledger.text.lines import signed

Cause: TypeAlias = Literal[
    "attack", "offhand", "bleeding", "condition", "hurt", "ruling", "power", "poison", "spell", "turning", "item"
]
_BLOWS = ("attack", "offhand")
_MAGIC = ("spell", "power", "item", "turning", "poison")
_DEATHS = {"poison": ", of poison", "turning": ", destroyed"}


class Damaged(GameEvent, frozen=True, tag="Damaged"):
    """Someone lost hit points. The amount is (roll + modifiers) × times − soaked."""

    who: Id
    amount: int
    cause: Cause
    by: Id | None
    weapon: str | None = None
    roll: str | None = None
    modifiers: tuple[Modifier, ...] = ()
    times: int = 1
    soaked: int = 0
    element: str | None = None

    warehouse_table = "harm"

    def apply(self, state: State) -> State:
        one = state.on_stage[self.who]
        if state.round.number and self.amount and one.id not in state.round.hurt:
            state = replace(state, round=replace(state.round, hurt=state.round.hurt | {one.id}))
        if one.sheet.regeneration and one.hp == one.sheet.max_hp:
            one = replace(one, wounded_at=state.clock)
        return with_one(state, replace(one, hp=max(0, one.hp - self.amount)))

    def for_players(self, redactor: Redactor) -> Event | None:
        if not (self.cause in _BLOWS or redactor.sees(self.who)):
            return None
        if self.cause == "condition" and not redactor.is_openly_marked(self.who, self.weapon):
            return only(self, "who amount cause")
        if self.cause in _BLOWS:
            weapon = redactor.weapon_name(self.by, self.weapon)
        else:
            weapon = self.weapon if self.cause == "condition" or redactor.sees(self.by) else None
        seen = only(self, "amount cause element", who=redactor.id(self.who), by=redactor.id(self.by), weapon=weapon)
        # A foe's dice beside the damage would tell its bonuses, and what its armour stopped would tell its armour.
        own = self.by is None or self.roll is None or redactor.can_add_up(self.by, of="damage_mod")
        if self.cause == "condition" and self.by is None:
            own = redactor.knows(self.who)
        if not own or (self.soaked and not redactor.knows(self.who)):
            return seen
        return replace(
            seen, roll=redactor.show(self.roll), modifiers=self.modifiers, times=self.times, soaked=self.soaked
        )

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        was, now = narrator.one(self.who).hp, narrator.now(self.who).hp
        if self.cause == "bleeding":
            # Each point is an event, and the last of them speaks for all.
            points = narrator.once(_bleeding)[self.who]
            if self is points[-1]:
                hp = f", hp {now + len(points)} → {now}" if narrator.has_figures(self.who) else ""
                yield Said(f"{narrator.name(self.who)} bleeds for {len(points)}{hp}", "grim")
            return
        hp = f", hp {was} → {now}" if narrator.has_figures(self.who) else ""
        working, harm = _working(narrator, self), f"{self.element or ''} damage".strip()
        if self.cause in ("attack", "offhand"):
            second = f"second weapon{f' ({self.weapon})' * bool(self.weapon)}: " * (self.cause == "offhand")
            yield Said(f"{second}{working} {harm}{hp}")
        else:
            source = self.weapon or (self.by and narrator.name(self.by))
            yield from narrator.about(self.who, f": {working} {harm}{f' from {source}' if source else ''}{hp}")


class Healed(GameEvent, frozen=True, tag="Healed"):
    """Someone regained hit points."""

    who: Id
    amount: int
    by: Id | None
    roll: str | None

    warehouse_table = "effects"

    def apply(self, state: State) -> State:
        return with_hp(state, self.who, self.amount)

    def for_players(self, redactor: Redactor) -> Event | None:
        """How much a foe got back would tell how much it had lost."""
        if redactor.knows(self.who):
            own = self.by is None or redactor.knows(self.by)
            return only(self, "who amount", by=redactor.id(self.by), roll=redactor.show(self.roll) if own else None)
        return only(self, "who", by=redactor.id(self.by), amount=0) if redactor.sees(self.who) else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        """The last in an action speaks for all."""
        times = narrator.index.about(Healed, self.who)
        if len(times) > 1:
            if self is times[-1]:
                rolled = ", ".join(
                    sums.shown(narrator.rolls[each.roll]) for each in times[:10] if each.roll in narrator.rolls
                )
                rolled += "…" * (len(times) > 10)
                figures = f" {sum(each.amount for each in times)} (rolled {rolled}), hp now {narrator.now(self.who).hp}"
                yield from narrator.about(self.who, f": healed{figures * narrator.has_figures(self.who)}", tone="good")
            return
        was, roll = narrator.one(self.who).hp, narrator.rolls.get(self.roll or "")
        dice = f" (rolled {sums.added_up(roll, (), roll.total)})" if roll else ""
        figures = f" {self.amount}{dice}, hp {was} → {was + self.amount}" if narrator.has_figures(self.who) else ""
        text = (
            ": already at full hp" if figures and was == narrator.one(self.who).sheet.max_hp else f": healed{figures}"
        )
        yield from narrator.about(self.who, text, tone="good")


class Died(GameEvent, frozen=True, tag="Died"):
    """Someone died."""

    who: Id
    cause: Cause
    by: Id | None

    warehouse_table = "harm"

    def apply(self, state: State) -> State:
        state = changed(state, self.who, standing="dead", hp=0, wounds=(), conditions=(), wakes_at=None)
        return felled(state, self.who, self.by)

    def for_players(self, redactor: Redactor) -> Event | None:
        felled_in_sight = self.cause in _BLOWS or (self.cause in _MAGIC and redactor.sees(self.by))
        if not (felled_in_sight or redactor.sees(self.who)):
            return None
        secretly = self.cause == "condition" and any(
            mark.secret and mark.each_round for mark in redactor.marks(self.who)
        )
        return only(self, "cause", who=redactor.id(self.who), by=None if secretly else redactor.id(self.by))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(f"DEAD: {narrator.name(self.who)}{_DEATHS.get(self.cause, '')}", "grim")


class Collapsed(GameEvent, frozen=True, tag="Collapsed"):
    """Someone fell unconscious at 0 hp, or by a ruling."""

    who: Id
    cause: Cause
    by: Id | None
    rounds: int | None = None
    """Until a regenerator rises."""

    warehouse_table = "harm"

    def apply(self, state: State) -> State:
        wakes_at = None if self.rounds is None else state.clock + self.rounds
        return felled(changed(state, self.who, standing="unconscious", wakes_at=wakes_at), self.who, self.by)

    def for_players(self, redactor: Redactor) -> Event | None:
        felled_in_sight = self.cause in _BLOWS or (self.cause in _MAGIC and redactor.sees(self.by))
        if not (felled_in_sight or redactor.sees(self.who)):
            return None
        secretly = self.cause == "condition" and any(
            mark.secret and mark.each_round for mark in redactor.marks(self.who)
        )
        return only(self, "cause", who=redactor.id(self.who), by=None if secretly else redactor.id(self.by))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        rises = f", and rises in {sheets.duration(self.rounds, narrator.before.rules)}" if self.rounds else ""
        yield Said(f"UNCONSCIOUS: {narrator.name(self.who)}{rises}", "grim")


class KnockedOut(GameEvent, frozen=True, tag="KnockedOut"):
    """A blow knocked someone out for some rounds."""

    who: Id
    by: Id
    rounds: int

    warehouse_table = "harm"
    tell = not_told

    def apply(self, state: State) -> State:
        state = changed(state, self.who, standing="unconscious", wakes_at=state.clock + self.rounds)
        return felled(state, self.who, self.by)

    def for_players(self, redactor: Redactor) -> Event | None:
        redactor.shows_durations = True
        return only(self, "rounds", who=redactor.id(self.who), by=redactor.id(self.by))


class Routed(GameEvent, frozen=True, tag="Routed"):
    """Someone broke, and flees."""

    who: Id

    warehouse_table = "effects"
    for_players = public_if_seen()

    def apply(self, state: State) -> State:
        return changed(state, self.who, standing="routed", wakes_at=None)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield from narrator.about(self.who, ": ROUTED", tone="notable")


class Recovered(GameEvent, frozen=True, tag="Recovered"):
    """Someone woke, rallied or came back to life."""

    who: Id

    for_players = public_if_seen()

    def apply(self, state: State) -> State:
        return changed(state, self.who, standing="up", wakes_at=None)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        how = {"unconscious": "awake", "routed": "rallied"}.get(narrator.one(self.who).standing, "alive again")
        yield from narrator.about(self.who, f": {how}", tone="good")


def felled(state: State, who: Id, by: Id | None) -> State:
    return replace(state, round=replace(state.round, felled_by={who: by, **state.round.felled_by}))


def _bleeding(narrator: Narrator) -> dict[str, list[Damaged]]:
    """Return each point that is bled in the action, by who bled it."""
    found: dict[str, list[Damaged]] = {}
    for event in narrator.all_of(Damaged):
        if event.cause == "bleeding":
            found.setdefault(event.who, []).append(event)
    return found


def _working(narrator: Narrator, event: Damaged) -> str:
    roll = narrator.rolls.get(event.roll or "")
    if roll is None:
        return f"{event.amount}{' (halved)' * bool(event.modifiers)}"
    working = sums.shown(roll) + sums.terms(event.modifiers)
    if event.times != 1:
        working = f"({working})×{event.times}" if working.strip("[]0123456789") else f"{working}×{event.times}"
    if event.soaked:
        working += f" {signed(-event.soaked)} armour"
    return working if working.strip("[]") == str(event.amount) else f"{working} = {event.amount}"
