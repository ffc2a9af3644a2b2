"""A hireling's terms: loyalty, wages and a share of treasure."""

from msgspec.structs import replace

from ledger.core import calendar
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, hidden, not_told
from ledger.core.sides import is_charmed_foe
from ledger.core.state_changes import with_one_anywhere
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import PARTY, Combatant, Sheet
from ledger.model.details import Details
from ledger.model.ids import Id
from ledger.model.money import Wages
from ledger.model.state import State
from ledger.model.tables import Tables, by_score
from ledger.model.words import counted

FULL_SHARE = 100


class WagesReckoned(GameEvent, frozen=True, tag="WagesReckoned"):
    """A hireling's account was brought up to date, as their wage changed or they were paid."""

    who: Id
    wages: Wages

    for_players = hidden
    tell = not_told

    def apply(self, state: State) -> State:
        one = state.on_stage.get(self.who) or state.offstage[self.who]
        return with_one_anywhere(state, replace(one, wages=self.wages))


def is_partner(one: Combatant) -> bool:
    """Return True if they share in the party's awards. A charmed foe does not, nor a beast that nobody plays."""
    sheet = one.sheet
    if one.side != PARTY or is_charmed_foe(one):
        return False
    if sheet.share is not None:
        return sheet.hireling or sheet.share > 0
    return sheet.hireling or "animal" not in sheet.traits or sheet.player is not None


def share_of_treasure(tables: Tables, sheet: Sheet) -> int:
    """Return their share of treasure, as a percentage of a full one."""
    if sheet.share is not None:
        return sheet.share
    return tables.hireling_percent if sheet.hireling else FULL_SHARE


def with_loyalty(decision: Decision, one: Combatant, details: Details) -> Combatant:
    """Return someone who has just been given an employer with their loyalty as their morale, unless one was given."""
    if not (employer := details.sheet.get("employer")):
        return one
    if employer == one.id:
        raise Refusal(f"{one.name} cannot be their own employer.", "Name someone else.")
    by_charisma = decision.tables("loyalty").loyalty
    assert by_charisma, "a table that is asked for by name is there"
    loyalty = by_score(by_charisma, decision.who(employer).sheet.charisma)
    return replace(one, sheet=replace(one.sheet, morale=details.sheet.get("morale") or loyalty))


def check_room_for_retainer(decision: Decision, was: Combatant | None, who: Id) -> None:
    """Refuse, unless forced, if someone has just become a retainer of one whose CHA allows no more."""
    state = decision.state
    employer = state.find(_retained_by(decision.who(who)))
    if employer is None or (was and _retained_by(was) == employer.id):
        return
    by_charisma = decision.tables("retainers").retainers
    assert by_charisma, "a table that is asked for by name is there"
    most = by_score(by_charisma, employer.sheet.charisma)
    if sum(_retained_by(one) == employer.id for one in state.on_stage.values()) > most:
        cause = f"With CHA {employer.sheet.charisma}, {employer.name} can keep only {counted(most, 'retainer')}."
        hint = "Name another employer. A porter or a mercenary, whose share is none, does not count."
        decision.forbid("retainers", employer, cause, hint)


def _retained_by(one: Combatant) -> Id | None:
    """Return the employer of a living hireling who shares in the treasure."""
    return one.sheet.employer if one.sheet.share != 0 and not one.dead else None


def wages_owed(state: State, one: Combatant) -> int:
    """Return the copper that they are owed. Each day's wage is due as the day begins, until they die."""
    # An account that was never opened has no day, and nor has one in the players' view.
    if not one.wages.from_day:
        return 0
    last_day = calendar.day(replace(state, clock=one.died_at) if one.dead else state)
    return one.wages.owed + one.sheet.wage * max(0, last_day + 1 - one.wages.from_day)


def reckon_new_wage(decision: Decision, was: Combatant | None, who: Id) -> None:
    """Start counting at someone's wage, if it is not the one that they had. What was owed at the old wage stays."""
    old_wage, today = was.sheet.wage if was else 0, calendar.day(decision.state)
    if decision.who(who).sheet.wage == old_wage:
        return
    if was is None:
        wages = Wages(0, today)
    else:
        wages = Wages(wages_owed(decision.state, was), today + 1 if old_wage else max(today, was.wages.from_day))
    decision.emit(WagesReckoned(who, wages))


def settle_wages(decision: Decision, who: Id) -> None:
    """Record that a hireling has been paid up to the end of today."""
    decision.emit(WagesReckoned(who, Wages(0, calendar.day(decision.state) + 1)))


def carry_wages_over(decision: Decision, before: State) -> None:
    """Keep what is owed as it was, now that the GM has given the day another number."""
    today = calendar.day(decision.state)
    if today == calendar.day(before):
        return
    for one in before.everyone:
        if one.wages.from_day:
            decision.emit(WagesReckoned(one.id, Wages(wages_owed(before, one), today + 1)))
