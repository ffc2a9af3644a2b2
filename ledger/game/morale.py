"""`morale` and `rally`, and when a morale check is due."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ledger.core.changes import summed_terms
from ledger.core.checks import Check, foregone, settled_by_a_rule
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.narrator import Narrator
from ledger.core.phrases import sums
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import mod_option, rule_options, takes_faces
from ledger.declaring.parameters import argument
from ledger.dice.formula import TWO_D6
from ledger.game.effects.conditions import Unmarked
from ledger.game.harm import Recovered, Routed
from ledger.game.turning import TURNED
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import PARTY, Combatant
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.rulings import Modifier, Ruling, modifiers
from ledger.model.state import Losses, State
from ledger.model.words import listed
from ledger.readers.words.finder import Finder
from ledger.standing.firing import fire
from ledger.text.quoting import quoted

FEARLESS = 12
"""With this score, morale holds without a roll."""
CRAVEN = 2
"""With this score, morale breaks without a roll."""


class MoraleChecked(GameEvent, frozen=True, tag="MoraleChecked"):
    """Someone's morale was checked."""

    who: Id
    ruling: Ruling

    def apply(self, state: State) -> State:
        if not (self.ruling.passed and self.ruling.roll and state.fight.open):
            return state
        return changed(
            state, self.who, morale_held=(state.fight.number,) * (1 + _times_held(state, state.on_stage[self.who]))
        )

    def for_players(self, redactor: Redactor) -> Event | None:
        return only(self, "who", ruling=redactor.test(self.ruling, self.who)) if redactor.sees(self.who) else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        ruling, known = self.ruling, self.ruling.chance is not None
        working = " without a roll" if known else ""
        if roll := narrator.rolls.get(ruling.roll or ""):
            needs = f", holds on {ruling.needs} or less" if known else ""
            working = f" ({sums.added_up(roll, (), ruling.total)}{needs})"
        verdict = "morale holds" if ruling.passed else "ROUTED, morale breaks"
        yield from narrator.about(self.who, f": {verdict}{working}", tone="plain" if ruling.passed else "notable")


class CheckMorale(GameCommand, frozen=True, tag="morale"):
    """Roll 2d6 once against the morale score of each one named, and rout those who fail."""

    who: tuple[Id, ...]
    mod: int = 0

    rolls = ("morale",)

    def decide(self, decision: Decision) -> None:
        able = [one for one in map(decision.who, self.who) if one.fighting]
        able = [one for one in able if not one.charmed] or able
        if not able:
            raise Refusal("Nobody named is still in the fight.", "Check the names with `status`.")
        scores = {one.id: one.sheet.morale for one in able if one.sheet.morale is not None}
        if unscored := [one.name for one in able if one.id not in scores]:
            cause = f"No morale score for {listed(unscored)}."
            hint = f"Give one with: set {quoted(unscored[0])} morale=7"
            if not scores:
                raise Refusal(cause, hint)
            decision.note(f"{cause} {hint}")
        scores |= {one.id: FEARLESS for one in able if _has_held_twice(decision.state, one)}
        fired = {who: fire(decision, "check", decision.who(who), check="morale") for who in scores}
        unsettled = (score for who, score in scores.items() if not settled_by_a_rule(fired[who].changes))
        in_doubt = any(CRAVEN < score < FEARLESS for score in unsettled)
        roll = decision.roll("morale", None, TWO_D6, judged=True) if in_doubt else None
        for who, score in scores.items():
            changes = fired[who].changes
            if settled := settled_by_a_rule(changes):
                ruling = settled
            elif roll and CRAVEN < score < FEARLESS:
                terms = summed_terms("morale", score, changes) + modifiers(gm=self.mod)
                ruling = Check(TWO_D6, (), (Modifier("morale", score), *terms), under=True).judge(roll)
            else:
                ruling = foregone(score >= FEARLESS)
            decision.emit(MoraleChecked(who, ruling))
            if not ruling.passed:
                decision.emit(Routed(who))
        for each in fired.values():
            each.finish()

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        # The check's own sentence tells of the rout.
        return () if isinstance(event, Routed) else event.tell(narrator)


class Rally(GameCommand, frozen=True, tag="rally"):
    """Bring those who are routed or turned back into the fight."""

    who: tuple[Id, ...]

    def decide(self, decision: Decision) -> None:
        routed = [one for one in map(decision.who, self.who) if one.standing == "routed"]
        if not routed:
            raise Refusal("Nobody named is routed.", "`status` shows who is.")
        for one in routed:
            decision.emit(Recovered(one.id))
            if any(mark.label == TURNED for mark in one.marks):
                decision.emit(Unmarked(one.id, TURNED))


@play(
    "morale",
    "morale orc* --mod -1",
    listed=Listed("Fighting", "Check morale", "morale foes 4 5"),
    position=90,
    up_front="mod",
)
@argument("names", complete=completions.names)
@takes_faces
@rule_options
@mod_option("--mod", "Added to the score, so +1 is steadier.")
def parse_morale(find: Finder, names: str, mod: int) -> CheckMorale:
    """Roll 2d6 once, against each one's score. Those who fail are routed."""
    return CheckMorale(find.many(names), mod)


@play("rally", listed=Listed("Fighting", "End a rout", "rally wat"), position=100)
@argument("names", complete=completions.names)
def parse_rally(find: Finder, names: str) -> Rally:
    """End a rout."""
    return Rally(find.many(names))


def morale_come_due(before: State, after: State) -> list[str]:
    """Return the sides that have just had their first death, or lost half their number."""
    if not after.fight.open or before.on_stage is after.on_stage:
        return []
    sides = dict.fromkeys(one.side for one in after.on_stage.values() if one.fighting and _can_break(after, one))
    return [side for side in sides if _calls_for_check(before.losses(side), after.losses(side))]


def owed_morale(state: State) -> list[Combatant]:
    """Return those who are due a morale check, have not made it, and have a score to make it against."""
    if not state.fight.open:
        return []
    scored = [one for one in state.on_stage.values() if one.fighting and one.sheet.morale and _can_break(state, one)]
    losses = {side: state.losses(side) for side in {one.side for one in scored}}
    return [one for one in scored if _calls_for_check(_borne_by(state, one), losses[one.side])]


def after_morale(state: State, events: Iterable[Event]) -> State:
    """Record the losses borne by those who have just checked morale, and by their side once it owes no more."""
    # The same action may have sent them off stage, as `fight end` and `flee` do.
    checked = [one for event in events if type(event) is MoraleChecked and (one := state.find(event.who))]
    if not checked:
        return state
    losses = {side: state.losses(side) for side in sorted({one.side for one in checked})}
    alone = state.borne_alone | {one.id: losses[one.side] for one in checked}
    owing = {one.side for one in owed_morale(replace(state, borne_alone=alone))}
    settled = {side: lost for side, lost in losses.items() if side not in owing}
    alone = {who: lost for who, lost in alone.items() if (one := state.find(who)) and one.side not in settled}
    return replace(state, borne=state.borne | settled, borne_alone=alone)


def _borne_by(state: State, one: Combatant) -> Losses:
    return state.borne_alone.get(one.id) or state.borne.get(one.side, Losses(of=1))


def _times_held(state: State, one: Combatant) -> int:
    return one.morale_held.count(state.fight.number) if state.fight.open else 0


def _has_held_twice(state: State, one: Combatant) -> bool:
    """Return True if they have passed two checks in this fight, and so fight on with no more."""
    return bool(one.morale_held) and _times_held(state, one) >= 2


def _can_break(state: State, one: Combatant) -> bool:
    """Return True if the combatant could fail a morale check. Members of the party can only if they have a score."""
    if one.charmed or _has_held_twice(state, one):
        return False
    return one.side != PARTY if one.sheet.morale is None else one.sheet.morale < FEARLESS


def _calls_for_check(before: Losses, after: Losses) -> bool:
    """Return True if the losses between these two counts call for a morale check."""
    first_death = bool(after.dead and not before.dead)
    half_lost = 2 * after.out >= after.of and 2 * before.out < before.of
    return first_death or half_lost
