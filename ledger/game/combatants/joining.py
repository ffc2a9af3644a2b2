"""Joining the story, having one's sheet revised, and being written out."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from ledger.core.event import GameEvent, hidden, not_told
from ledger.core.narrator import Narrator
from ledger.core.phrases import effects, sheets, sums
from ledger.core.redactor import Redactor
from ledger.core.rolls import Rolled
from ledger.core.said import Said
from ledger.core.state_changes import with_one, with_one_anywhere
from ledger.game.hands.holding import Wielded
from ledger.kernel.events import Event
from ledger.model.combatant import Combatant, Hands, Sheet
from ledger.model.ids import Id
from ledger.model.redacted import has_figures, has_hp, only
from ledger.model.state import State


class Joined(GameEvent, frozen=True, tag="Joined"):
    """Someone joined the story, on stage."""

    who: Id
    sheet: Sheet
    hands: Hands
    hp: int

    warehouse_table = "sheets"

    def apply(self, state: State) -> State:
        state = replace(_with_names(state, self.sheet), joined=state.joined + 1)
        return with_one(state, Combatant(self.who, state.joined, self.sheet, self.hands, self.hp))

    def for_players(self, redactor: Redactor) -> Event | None:
        return arrival_for_players(redactor, self)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        one = narrator.one(self.who)
        rolls = narrator.once(_hp_rolls)
        # Those whose hit points were rolled differ in nothing else, and share a line.
        if has_figures(one):
            with_hp = one.id not in rolls or one.hp != one.sheet.max_hp
            figures = sheets.described(narrator.after.rules, one, with_hp=with_hp)
        else:
            hp = f"hp {self.sheet.max_hp}" if has_hp(one) else ""
            figures = ", ".join(filter(None, [hp, sheets.gear(narrator.after, one)]))
        hurt = f"; joins with {self.hp} hp" if has_hp(one) and self.hp < self.sheet.max_hp else ""
        yield from narrator.about(one.id, f" ({one.side}): {figures}{hurt}" if figures else f" ({one.side})")
        joiners = narrator.all_of(Joined)
        if self.sheet.kind and self is narrator.once(_last_of_each_kind)[self.sheet.kind]:
            yield from (Said(text, "quiet") for text in effects.ruled(self.sheet))
        if self is joiners[-1] and (rolled := [each for each in joiners if each.who in rolls]):
            hps = (f"{each.sheet.name} {sums.added_up(rolls[each.who], (), each.hp)}" for each in rolled)
            yield Said(f"hp: {', '.join(hps)}")


class SheetRevised(GameEvent, frozen=True, tag="SheetRevised"):
    """A combatant has this sheet from now on."""

    who: Id
    sheet: Sheet

    warehouse_table = "sheets"

    def apply(self, state: State) -> State:
        one = state.on_stage.get(self.who) or state.offstage[self.who]
        return with_one_anywhere(_with_names(state, self.sheet), replace(one, sheet=self.sheet))

    def for_players(self, redactor: Redactor) -> Event | None:
        old, new = redactor.before(self.who), redactor.after(self.who)
        return only(self, "who", sheet=new.sheet) if new and not (old and old.sheet == new.sheet) else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        old, new, rules = narrator.one(self.who), narrator.now(self.who), narrator.after.rules
        if (rearmed := narrator.next_of(Wielded)) and rearmed.who == self.who:
            new = replace(new, hands=rearmed.hands)
        changes = []
        if new.name != old.name:
            changes.append(f"called {new.name}")
        if new.side != old.side:
            changes.append(f"on the side of the {new.side}")
        if (old.sheet.secret and not new.sheet.secret) or not narrator.before.find(self.who):
            changes.append("revealed")
        if has_figures(old, new):
            was, now = sheets.figures_of(rules, old), sheets.figures_of(rules, new)
            now["hp"], was["hp"] = f"max {now['hp']}", f"max {was['hp']}"
            changes += [
                text or f"no {part}" for part, text in now.items() if text != was[part] and (text or part != "secret")
            ]
            if old.sheet.employer != new.sheet.employer:
                employer = narrator.after.find(new.sheet.employer)
                changes.append(f"works for {employer.name if employer else 'nobody'}")
            if old.sheet.strikes != new.sheet.strikes:
                changes.append(sheets.armament(rules, new))
        elif has_hp(old) and has_hp(new) and old.sheet.max_hp != new.sheet.max_hp:
            changes.append(f"max hp {new.sheet.max_hp}")
        if changes:
            yield Said(f": now {', '.join(changes)}", about=old)


class WrittenOut(GameEvent, frozen=True, tag="WrittenOut"):
    """Someone is gone for good, so that the state does not grow with the dead."""

    who: Id

    for_players = hidden
    tell = not_told

    def apply(self, state: State) -> State:
        return replace(state, on_stage=without(state.on_stage, self.who), offstage=without(state.offstage, self.who))


def arrival_for_players(redactor: Redactor, event: Any) -> Event | None:
    """Return what players see of someone who joins or returns. One who had only been prepared is new to them."""
    if (one := redactor.after(event.who)) is None:
        return None
    return only(event, "who") if redactor.before(event.who) else Joined(one.id, one.sheet, one.hands, one.hp)


def without(group: Mapping[Id, Combatant], who: Id) -> dict[Id, Combatant]:
    """Return a copy of the group without one of its members."""
    rest = dict(group)
    rest.pop(who, None)
    return rest


def _with_names(state: State, sheet: Sheet) -> State:
    """Return the state with the sheet's name, side and player among the names that have been used."""
    names = {sheet.name, sheet.side, sheet.player or sheet.name}
    return state if names <= state.names else replace(state, names=state.names | names)


def _hp_rolls(narrator: Narrator) -> dict[str | None, Rolled]:
    """Return the action's rolls for hit points, by whose they are."""
    return {roll.roller: roll for roll in narrator.rolls.values() if roll.purpose == "hp"}


def _last_of_each_kind(narrator: Narrator) -> dict[str | None, Joined]:
    """Return the last to join of each kind of monster."""
    return {event.sheet.kind: event for event in narrator.all_of(Joined)}
