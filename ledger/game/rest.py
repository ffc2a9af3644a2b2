"""`rest`: for a turn, a night or some days."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision, amount_of
from ledger.core.dice_supply import Ask
from ledger.core.event import GameEvent, public
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.core.state_changes import with_one_anywhere
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import dice_option, rule_options
from ledger.declaring.parameters import FormField, argument, option
from ledger.dice.notation import parse
from ledger.game.days import feed, living_party, spend_time
from ledger.game.effects.spans import rounds_in_a
from ledger.game.money.town import pay_for_a_stay
from ledger.game.passing_time import pass_time
from ledger.game.suffering import heal
from ledger.game.weariness import WEARY, refresh, rest_from_the_road
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import Combatant
from ledger.model.state import State
from ledger.readers.words import values
from ledger.readers.words.finder import Finder

_LENGTH_OF_REST = re.compile(
    r"(?i)(?:(?:for )?(?:a |the |1 )?(?:(turn)|((?:over)?night))|(?:for )?(a|[0-9]+)? ?(day|week)s?)?"
)


class Rested(GameEvent, frozen=True, tag="Rested"):
    """The party rested."""

    slept: bool
    """If True, slots, prepared spells and daily powers come back."""

    for_players = public("slept")

    def apply(self, state: State) -> State:
        for one in state.everyone if self.slept else ():
            if one.uses or one.slots_spent or one.ready != one.prepared or one.rule_uses:
                rule_uses = tuple(use for use in one.rule_uses if use.per != "day")
                rested = replace(one, uses=(), slots_spent=(), ready=one.prepared, rule_uses=rule_uses)
                state = with_one_anywhere(state, rested)
        went_in = None if self.slept else state.exploring.went_in
        return replace(state, exploring=replace(state.exploring, since_rest=0, went_in=went_in))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said("Rested, with spells and daily powers restored" if self.slept else "Rested", "good")


class Rest(GameCommand, frozen=True, tag="rest"):
    """Rest for a night or for some days or, if neither is given, for one turn."""

    night: bool = False
    days: int = 0
    town: bool = False
    """If True, the days cost money in place of rations."""

    phase = "downtime"
    rolls = ("hp",)

    def decide(self, decision: Decision) -> None:
        limits.at_most(limits.DAYS_OF_REST, self.days, "days of rest")
        rules, tables = decision.state.rules, decision.tables()
        if decision.state.fight.open:
            decision.note("The fight is still open. If it is over: fight end")
        if self.town:
            pay_for_a_stay(decision, self.days or 1)
        if not self.days:
            rounds = rounds_in_a(rules, "hours", tables.night_hours) if self.night else rounds_in_a(rules, "turns")
            spend_time(decision, rounds, on_rations=not self.town)
        for _ in range(self.days):
            pass_time(decision, rounds_in_a(rules, "days"))
            for one in living_party(decision.state):
                feed(decision, one, 1, on_rations=not self.town)
                _heal_for_a_day(decision, one, tables.rest_healing)
        finish_rest(decision, slept=self.night or self.days > 0)
        if self.days:
            rest_from_the_road(decision)


@play(
    "rest",
    "rest",
    "rest 2 days 1 3",
    listed=Listed("Exploring", "Rest a turn, night or days", "rest night"),
    position=40,
    faces_after="words",
)
@argument("words", nargs=-1, metavar="[night|N days] [FACES]", fields=[FormField("night|n days")])
@option("--town", is_flag=True, help="Pay for bed and board, in place of eating rations.")
@dice_option
@rule_options
def parse_rest(find: Finder, words: tuple[str, ...], town: bool) -> Rest:
    """Rest for a turn; for a night, which restores spells; or for days, which also heal and use rations."""
    if not (found := _LENGTH_OF_REST.fullmatch(" ".join(words))):
        raise Refusal(
            f'"{" ".join(words)}" is no kind of rest.', "Type `rest`, `rest night` or `rest 3 days`, or else `wait`."
        )
    _, night, number, unit = found.groups()
    if town and not (unit or night):
        raise Refusal("A stay in town lasts a night or more.", "Type: rest 3 days --town")
    if not unit:
        return Rest(night=bool(night), town=town)
    count = values.number(number, "The length of the rest", 1, limits.DAYS_OF_REST) if (number or "").isdigit() else 1
    return Rest(days=count * 7 if unit.lower() == "week" else count, town=town)


def finish_rest(decision: Decision, slept: bool) -> None:
    """Record that the party has rested, which ends the penalty for not having done so in the dungeon."""
    decision.emit(Rested(slept))
    refresh(decision, WEARY)


def _heal_for_a_day(decision: Decision, one: Combatant, dice: str) -> None:
    """Roll a day's healing for someone who is hurt, and wake them if it brings them above 0 hp."""
    if one.hp < one.sheet.max_hp:
        roll = decision.ask(Ask("hp", one.id, one.name, parse(dice)))
        heal(decision, decision.who(one.id), max(0, amount_of(roll)), None, roll.id)
