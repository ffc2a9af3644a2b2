"""Losing and regaining hit points, falling, and getting up again."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeAlias

from msgspec.structs import replace

from ledger.core.changes import changed_figure
from ledger.core.damage_plan import AT_LEAST_ONE
from ledger.core.event import GameEvent, public_if_seen
from ledger.core.narrator import Narrator
from ledger.core.phrases import sheets, sums
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed, with_hp, with_one
from ledger.kernel.events import Event
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.rulings import Modifier, total_of
from ledger.model.standing import RULE_KEY, Change
from ledger.model.state import State
from ledger.text.lines import signed

Cause: TypeAlias = Literal[
    "attack",
    "offhand",
    "bleeding",
    "condition",
    "hurt",
    "ruling",
    "power",
    "poison",
    "spell",
    "turning",
    "item",
    "rule",
]
_BLOWS = ("attack", "offhand")
_MAGIC = ("spell", "power", "item", "turning", "poison", "rule")
_MANNER_OF_DEATH = {"poison": ", of poison", "turning": ", destroyed"}
_MOST_ROLLS_SHOWN = 10


class Damaged(GameEvent, frozen=True, tag="Damaged"):
    """Someone lost hit points. The amount is (roll + modifiers) × times − soaked, as rules then changed it."""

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
    changes: tuple[Change, ...] = ()
    """What standing rules did besides add to the modifiers. Their extra dice come before the multiplying."""

    warehouse_table = "harm"

    def apply(self, state: State) -> State:
        one = state.on_stage[self.who]
        if state.round.number and self.amount and one.id not in state.round.hurt:
            state = replace(state, round=replace(state.round, hurt=state.round.hurt | {one.id}))
        if one.sheet.regeneration and one.hp == one.sheet.max_hp:
            one = replace(one, wounded_at=state.clock)
        if self.amount < one.hp:
            return with_one(state, replace(one, hp=one.hp - self.amount))
        return with_one(state, replace(one, hp=0, excess=self.amount + (-one.hp if one.hp else one.excess)))

    def for_players(self, redactor: Redactor) -> Event | None:
        if not (self.cause in _BLOWS or redactor.sees(self.who)):
            return None
        if self.cause == "condition" and not redactor.is_openly_marked(self.who, self.weapon):
            return only(self, "who amount cause")
        if self.cause in _BLOWS:
            weapon = redactor.weapon_name(self.by, self.weapon)
        elif self.cause == "rule":
            weapon = self.weapon if redactor.shows_rule(f"{RULE_KEY}{self.weapon}") else None
        else:
            weapon = self.weapon if self.cause == "condition" or redactor.sees(self.by) else None
        seen = only(self, "amount cause element", who=redactor.id(self.who), by=redactor.id(self.by), weapon=weapon)
        # A foe's dice beside the damage would tell its bonuses, and what its armour stopped would tell its armour.
        dice_are_known = (
            self.by is None or self.roll is None or redactor.can_add_up(self.by, of="damage|damage dice|each die")
        )
        if self.cause == "condition" and self.by is None:
            dice_are_known = redactor.knows(self.who)
        if self.cause in _BLOWS and redactor.knows(self.by) and redactor.unidentified(self.by):
            return self._as_if_plain(redactor, seen)
        if self.cause == "rule":
            dice_are_known = weapon is not None
        is_softened = self.soaked or any(
            each.figure == "damage taken" and each.rule == "condition" for each in self.changes
        )
        if not dice_are_known or (is_softened and not redactor.can_add_up(self.who, of="damage taken")):
            return seen
        if not redactor.shows_all((*self.modifiers, *self.changes)):
            return seen
        for change in self.changes:
            redactor.show(change.roll)
        working: dict[str, Any] = {name: getattr(self, name) for name in ("modifiers", "times", "soaked", "changes")}
        return replace(seen, roll=redactor.show(self.roll), **working)

    def _as_if_plain(self, redactor: Redactor, seen: "Damaged") -> "Damaged":
        """Return a blow's damage without what unidentified things did to it, since players know their own die.

        Where the target's hit points are there for all to see, the dice are left out instead.
        """
        roll = redactor.rolls.get(self.roll or "")
        if redactor.knows_hp(self.who) or roll is None or roll.total is None:
            return seen
        unknown = "magic" if redactor.hides_weapon(self.by, self.weapon) else None
        left_out = (unknown, AT_LEAST_ONE.rule)
        terms = tuple(term for term in self.modifiers if term.rule not in left_out and redactor.shows_rule(term.rule))
        if (short := AT_LEAST_ONE.amount - roll.total - total_of(terms)) > 0:
            terms += (Modifier(AT_LEAST_ONE.rule, short),)
        is_secret = any(mark.secret and mark.changes("damage") for mark in redactor.marks(self.by or ""))
        shown = [each for each in self.changes if redactor.shows_rule(each.rule)]
        amount = (roll.total + total_of(terms)) * self.times
        if shown or self.soaked or is_secret:
            return replace(seen, amount=max(0, changed_figure(amount - self.soaked, tuple(shown))))
        return replace(seen, amount=amount, roll=redactor.show(self.roll), modifiers=terms, times=self.times)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        was, now = narrator.one(self.who).hp, narrator.now(self.who).hp
        if self.cause == "bleeding":
            # Each point is an event. They share one line, which the last of them gives.
            points = narrator.once(_points_bled)[self.who]
            if self is points[-1]:
                lost = sum(each.amount for each in points)
                hp = f", hp {now + lost} → {now}" if narrator.has_hp(self.who) else ""
                yield Said(f"{narrator.name(self.who)} bleeds for {lost}{hp}", "grim")
            return
        hp = f", hp {was} → {now}" if narrator.has_hp(self.who) else ""
        working = _damage_sum(narrator, self)
        harm = f"{self.element} damage" if self.element else "damage"
        if self.cause == "attack":
            yield Said(f"{working} {harm}{hp}")
        elif self.cause == "offhand":
            weapon = f" ({self.weapon})" if self.weapon else ""
            yield Said(f"second weapon{weapon}: {working} {harm}{hp}")
        else:
            source = self.weapon or (self.by and narrator.name(self.by))
            from_source = f" from {source}" if source else ""
            yield from narrator.about(self.who, f": {working} {harm}{from_source}{hp}")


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
        # How much a foe got back would reveal how much it had lost.
        if redactor.knows_hp(self.who):
            dice_are_known = redactor.knows(self.who) and (self.by is None or redactor.knows(self.by))
            return only(
                self, "who amount", by=redactor.id(self.by), roll=redactor.show(self.roll) if dice_are_known else None
            )
        return only(self, "who", by=redactor.id(self.by), amount=0) if redactor.sees(self.who) else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        # Several healings in one action share a line, which the last of them gives.
        healings = narrator.index.about(Healed, self.who)
        if self is not healings[-1]:
            return
        one = narrator.one(self.who)
        if not narrator.has_hp(self.who):
            text = "healed"
        elif len(healings) > 1:
            total, hp = sum(each.amount for each in healings), narrator.now(self.who).hp
            rolls = _healing_rolls(narrator, healings)
            text = f"healed {total}{f' (rolled {rolls})' if rolls else ''}, hp now {hp}"
        elif one.hp == one.sheet.max_hp:
            text = "already at full hp"
        else:
            roll = narrator.rolls.get(self.roll or "")
            dice = f" (rolled {sums.added_up(roll, (), roll.total)})" if roll else ""
            text = f"healed {self.amount}{dice}, hp {one.hp} → {one.hp + self.amount}"
        yield from narrator.about(self.who, f": {text}", tone="good")


class Died(GameEvent, frozen=True, tag="Died"):
    """Someone died."""

    who: Id
    cause: Cause
    by: Id | None

    warehouse_table = "harm"

    def apply(self, state: State) -> State:
        state = changed(state, self.who, standing="dead", hp=0, wounds=(), conditions=(), wakes_at=None, excess=0)
        state = changed(state, self.who, died_at=state.clock, died_of=self.cause)
        return with_felled(state, self.who, self.by)

    def for_players(self, redactor: Redactor) -> Event | None:
        return _fall_for_players(redactor, self)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(f"DEAD: {narrator.name(self.who)}{_MANNER_OF_DEATH.get(self.cause, '')}", "grim")


class Collapsed(GameEvent, frozen=True, tag="Collapsed"):
    """Someone fell unconscious at 0 hp, or by a ruling."""

    who: Id
    cause: Cause
    by: Id | None
    rounds: int | None = None
    """For a monster that regenerates, this is the number of rounds until it rises."""

    warehouse_table = "harm"

    def apply(self, state: State) -> State:
        wakes_at = None if self.rounds is None else state.clock + self.rounds
        return with_felled(changed(state, self.who, standing="unconscious", wakes_at=wakes_at), self.who, self.by)

    def for_players(self, redactor: Redactor) -> Event | None:
        return _fall_for_players(redactor, self)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        rises = f", and rises in {sheets.duration(self.rounds, narrator.before.rules)}" if self.rounds else ""
        yield Said(f"UNCONSCIOUS: {narrator.name(self.who)}{rises}", "grim")


class KnockedOut(GameEvent, frozen=True, tag="KnockedOut"):
    """A blow or a rule knocked someone out for some rounds."""

    who: Id
    by: Id
    rounds: int
    cause: Cause = "attack"

    warehouse_table = "harm"

    def apply(self, state: State) -> State:
        state = changed(state, self.who, standing="unconscious", wakes_at=state.clock + self.rounds)
        return with_felled(state, self.who, self.by)

    def for_players(self, redactor: Redactor) -> Event | None:
        redactor.shows_durations = True
        return only(self, "rounds cause", who=redactor.id(self.who), by=redactor.id(self.by))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        # A blow's knockout is told with the save against it.
        if self.cause != "attack":
            lasting = sheets.duration(self.rounds, narrator.before.rules)
            yield Said(f"KNOCKED OUT {lasting}: {narrator.name(self.who)}", "notable")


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
        return changed(state, self.who, standing="up", wakes_at=None, died_at=0, died_of="")

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        how = {"unconscious": "awake", "routed": "rallied"}.get(narrator.one(self.who).standing, "alive again")
        yield from narrator.about(self.who, f": {how}", tone="good")


def with_felled(state: State, who: Id, by: Id | None) -> State:
    """Return the state with a record of who felled someone this round. The first to do so keeps the credit."""
    return replace(state, round=replace(state.round, felled_by={who: by, **state.round.felled_by}))


def _fall_for_players(redactor: Redactor, event: Died | Collapsed) -> Event | None:
    """Return what players see of a death or a collapse. They see even a hidden foe fall to a blow or to open magic."""
    felled_in_sight = event.cause in _BLOWS or (event.cause in _MAGIC and redactor.sees(event.by))
    if not (felled_in_sight or redactor.sees(event.who)):
        return None
    secretly = event.cause == "condition" and any(
        mark.secret and mark.does("hurt", "round") for mark in redactor.marks(event.who)
    )
    return only(event, "cause", who=redactor.id(event.who), by=None if secretly else redactor.id(event.by))


def _healing_rolls(narrator: Narrator, healings: Sequence[Healed]) -> str:
    """Return the dice of the first few healings, as a list in words."""
    first = healings[:_MOST_ROLLS_SHOWN]
    rolled = ", ".join(sums.shown(narrator.rolls[each.roll]) for each in first if each.roll in narrator.rolls)
    return f"{rolled}…" if len(healings) > _MOST_ROLLS_SHOWN else rolled


def _points_bled(narrator: Narrator) -> dict[str, list[Damaged]]:
    """Return each point that is bled in the action, by who bled it."""
    found: dict[str, list[Damaged]] = {}
    for event in narrator.all_of(Damaged):
        if event.cause == "bleeding":
            found.setdefault(event.who, []).append(event)
    return found


def _damage_sum(narrator: Narrator, event: Damaged) -> str:
    """Return the sum that gave the damage, or only the amount if there is nothing to add up."""
    roll, terms = narrator.rolls.get(event.roll or ""), event.modifiers
    if roll:
        working = sums.shown(roll) + sums.terms(terms)
    elif event.cause in _BLOWS and terms and event.amount:
        working = sums.terms(terms).removeprefix("+")
    else:
        how = [*(["halved"] if terms and event.cause not in _BLOWS else []), *map(sums.change, event.changes)]
        return f"{event.amount} ({', '.join(how)})" if how else str(event.amount)
    extra = [each for each in event.changes if each.dice and each.figure == "damage"]
    working += "".join(f" {sums.change(each)}" for each in extra)
    if event.times != 1:
        working = f"{_bracketed(working)}×{event.times}"
    for change in (each for each in event.changes if each not in extra and each.figure == "damage"):
        working = f"{_bracketed(working)} {sums.change(change)}".strip()
    if event.soaked:
        working += f" {signed(-event.soaked)} armour"
    for change in (each for each in event.changes if each.figure != "damage"):
        working = f"{_bracketed(working)} {sums.change(change)}".strip()
    return working if working.strip("[]") == str(event.amount) else f"{working} = {event.amount}"


def _bracketed(working: str) -> str:
    return f"({working})" if working.strip("[]0123456789") else working
