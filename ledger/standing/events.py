"""The events of a named rule: its firing, and the rolls that it makes for itself."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from ledger.core import knowledge
from ledger.core.event import GameEvent, changes_nothing
from ledger.core.narrator import Narrator
from ledger.core.phrases import sums
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.kernel.events import Event
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.rulings import Ruling
from ledger.model.standing import RULE_KEY, NamedRule, Period, Rule
from ledger.model.state import State
from ledger.standing import wording
from ledger.standing.bearing import abilities_of
from ledger.standing.shapes import shape_of
from ledger.standing.uses import still_counted, use_now

Outcome: TypeAlias = Literal["fired", "failed", "declined", "unknown"]


class RuleTried(GameEvent, frozen=True, tag="RuleTried"):
    """A rule could have fired, had the dice been right. What it did follows.

    Its outcome is unknown if it reads a die whose face was not given.
    """

    rule: str
    part: int
    who: Id
    target: Id | None
    weapon: str | None
    outcome: Outcome
    chance: int | None
    """The chance that its facts would hold, in the units of `Ruling.chance`."""
    per: Period | None = None
    """If it fired and has a limit, this was one of the uses of that period."""
    ability: bool = False
    """It is the bearer's own, or their class's, and no house rule."""

    warehouse_table = "firings"

    def apply(self, state: State) -> State:
        if self.per is None:
            return state
        uses = (*still_counted(state, state.on_stage[self.who]), use_now(state, self.rule, self.per))
        return changed(state, self.who, rule_uses=uses)

    def for_players(self, redactor: Redactor) -> Event | None:
        is_open = _is_open(redactor, self.rule, self.part, self.who, self.target, self.ability)
        redactor.show_rule(RULE_KEY + self.rule, is_open)
        adds_up = redactor.can_add_up(*filter(None, (self.who, self.target)))
        if not is_open or not (adds_up or self.outcome == "fired"):
            return None
        weapon = self.weapon if adds_up else None
        return only(
            self,
            "rule part who outcome ability",
            target=redactor.id(self.target),
            weapon=weapon,
            chance=self.chance if adds_up else None,
        )

    def source(self, state: State) -> NamedRule | None:
        """Return the whole rule, as it was in that state."""
        return rule_named(state, self.rule, self.who if self.ability else None)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        rule = part_of(self.source(narrator.before), self.part)
        if self.outcome == "unknown":
            yield Said(f"No check for {self.rule}: the face is not known.", "notable")
        elif self.outcome == "fired" and rule and (rule.called if self.ability else shape_of(rule).is_news):
            changes = wording.plain_changes(rule)
            yield Said(
                f"{narrator.name(self.who)}, by {rule.called or self.rule}{f': {changes}' if changes else ''}",
                "notable",
            )


class RuleChecked(GameEvent, frozen=True, tag="RuleChecked"):
    """A rule called for a check, such as 1 in 6 or a roll under DEX."""

    rule: str
    part: int
    who: Id
    """Whose roll it was."""
    parties: tuple[Id, Id | None]
    """The rule's bearer, and the other party."""
    what: str
    """The ability that was checked, if any."""
    under: bool
    ruling: Ruling
    ability: bool = False

    apply = changes_nothing

    def for_players(self, redactor: Redactor) -> Event | None:
        if not (
            _is_open(redactor, self.rule, self.part, *self.parties, self.ability)
            and redactor.can_add_up(self.who, of="ability")
        ):
            return None
        redactor.show_rule(RULE_KEY + self.rule, True)
        return only(self, "rule part who what under", ruling=redactor.test(self.ruling, self.who))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        roll, ruling = narrator.rolls[self.ruling.roll or ""], self.ruling
        kind = f"{wording.ability(self.what)} check" if self.what else f"{roll.dice} roll"
        what = f"{narrator.name(self.who)}'s {kind}"
        working = sums.judged(roll, ruling, ruling.needs is not None)
        bound = " or less" if self.under and None not in (ruling.needs, ruling.total) else ""
        yield Said(f"{what} for {self.rule} {'passes' if ruling.passed else 'fails'}: {working}{bound}", "quiet")


class TableRolled(GameEvent, frozen=True, tag="TableRolled"):
    """A rule rolled on its table."""

    rule: str
    part: int
    who: Id
    roll: str | None
    total: int

    apply = changes_nothing

    def for_players(self, redactor: Redactor) -> Event | None:
        if not redactor.shows_rule(RULE_KEY + self.rule):
            return None
        return only(self, "rule part who total", roll=redactor.show(self.roll))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        roll = narrator.rolls.get(self.roll or "")
        dice = f", {roll.dice}" if roll else ""
        working = sums.added_up(roll, (), self.total) if roll else self.total
        yield Said(f"On the table of {self.rule}{dice}: {working}")


def rule_named(state: State, name: str, bearer: Id | None = None) -> NamedRule | None:
    """Return the house rule of that name or, with a `bearer`, their ability. It is None for a mark's."""
    if bearer is None:
        return state.rules.standing.get(name)
    one = state.find(bearer)
    abilities = abilities_of(state.rules, one, *one.hands.carried) if one else ()
    ability = next((each for each in abilities if each.name == name), None)
    return NamedRule(ability.parts, "their own ability", ability.about) if ability else None


def part_of(named: NamedRule | None, part: int) -> Rule | None:
    return named.parts[part] if named and part < len(named.parts) else None


def _is_open(redactor: Redactor, name: str, part: int, who: Id, other: Id | None, is_an_ability: bool) -> bool:
    """Return True if players know the rule, and its firing tells them nothing about a foe or a secret mark."""
    state = redactor.step.before
    named, known = rule_named(state, name, who if is_an_ability else None), knowledge.rulebook(state)
    if is_an_ability:
        is_known = redactor.knows(who) and not redactor.hides_ability(who, name)
    else:
        is_known = known is not None and known.standing.get(name) == named
    if not (is_known and redactor.sees(who) and (rule := part_of(named, part))):
        return False
    shape = shape_of(rule)
    parties = [one for role, one in (("self", who), ("other", other)) if role in shape.private and one]
    if "crowd" in shape.reads or (shape.about_the_other and other and not redactor.sees(other)):
        return False
    return all(redactor.knows(one) and not any(mark.secret for mark in redactor.marks(one)) for one in parties)
