"""Where everyone stands, on one screen."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from ledger.core import turns
from ledger.core.daily_uses import daily_uses_left
from ledger.core.games import ruleset_of
from ledger.core.load import load_of
from ledger.core.phrases import effects, sheets, supplies
from ledger.game import disputes
from ledger.game.money.hirelings import wages_owed
from ledger.model import money
from ledger.model.combatant import PARTY, Combatant
from ledger.model.redacted import has_figures, has_hp
from ledger.model.state import State
from ledger.model.things import counts_of, things_of
from ledger.queries import situation
from ledger.queries.rows import WIDTH, Rows
from ledger.standing.forecast import armor_class
from ledger.text.lines import Line, Tone, fitted, printable, roster, width_of

_HEIGHT = 22
"""The lines that `status` may fill. Of the usual 24, the shell keeps two for its prompt and its bottom line."""
_DISPUTES_IN_FULL = 3


def document_of(state: State, one: Combatant) -> dict[str, Any]:
    """Return one combatant as data, for `--json`."""
    return _document_of(state, one, sheets.outreached(state, one))


def _document_of(state: State, one: Combatant, first_against: Iterable[str]) -> dict[str, Any]:
    known, hands = has_figures(one), one.hands
    return {
        "name": one.name,
        "side": one.side,
        "hp": one.hp if has_hp(one) else None,
        "max_hp": one.sheet.max_hp if has_hp(one) else None,
        "ac": armor_class(state.rules, one) if known else None,
        "state": one.standing,
        "bleeding": len(one.wounds),
        "conditions": [condition.label for condition, _ in one.conditions],
        "main": hands.main and hands.main.name,
        "offhand": hands.offhand and hands.offhand.name,
        "first_against": list(first_against),
        "tallies": one.tallies,
        "money_gp": money.worth_in_gp(one.tallies) if known else None,
        "ap": one.points if known and ruleset_of(state.rules).has_action_points() else None,
        "on_stage": one.absence is None,
        "level": one.sheet.level if one.sheet.class_name else None,
        "slots": supplies.slots_left(state.rules, one),
        "items": counts_of(one) | _other_items(state, one),
        "things": [{"name": each.name, "count": each.number, "place": each.place} for each in things_of(one)],
        "move": load.rate if known and (load := load_of(state.rules, one)) else None,
        "prepared": list(one.ready),
        "next_level_xp": supplies.next_level_xp(state.rules, one),
    }


def _other_items(state: State, one: Combatant) -> dict[str, int]:
    """Count the items that are neither weapons, shields nor the armour that is on, with any that are only counted."""
    others = Counter(str(item) for item in one.hands.carried if not sheets.is_arms(state.rules, item))
    return {name: number + one.items.get(name, 0) for name, number in others.items()}


def document(state: State) -> dict[str, Any]:
    """Return the whole status as data, for `--json`."""
    outreached = {who: others for others, wielders in sheets.pole_wielders(state).items() for who in wielders}
    return {
        "campaign": state.name,
        "session": state.session.number if state.session.open else None,
        "fight": state.fight.number if state.fight.open else None,
        "round": state.round.number,
        **situation.document(state),
        "fund_gp": money.worth_in_gp(state.fund),
        "order": [[one.name for one in step] for step in turns.order(state)],
        "combatants": [_document_of(state, one, outreached.get(who, ())) for who, one in state.on_stage.items()],
    }


def screen(state: State, ascending: bool = False, height: int = _HEIGHT) -> list[Line]:
    """Return the status as lines, fitted to the height if that can be done."""
    rows = Rows(state, ascending)
    above, below = _above(state), _below(state)
    lines = [*above, *rows.within(height - len(above) - len(below)), *below]
    return [line._replace(clipped=True) for line in lines]


def _above(state: State) -> list[Line]:
    place = ", ".join(filter(None, [situation.where(state), situation.initiative(state)]))
    return _packed([place, situation.clock(state), situation.light(state)], "heading")


def _below(state: State) -> list[Line]:
    lines = [] if state.on_stage else [Line("Nobody is on stage. Bring someone in with `add`.", "quiet")]
    away = [one for one in state.offstage.values() if not one.dead]
    if away := [one for one in away if one.side == PARTY or one.absence == "captive"]:
        lines.append(Line(f"off stage: {roster(one.name for one in away)}", "quiet"))
    if money.worth(state.fund) and not state.fight.open:
        lines.append(Line(f"The party's fund: {money.in_words(state.fund)}", "quiet"))
    lines += _disputes(state)
    choice = "A hit is waiting for its choice: then damage, disarm or break" if state.pending else ""
    return lines + _packed(
        [
            *situation.reminders(state),
            situation.sitting_out(state),
            situation.circumstances(state),
            situation.spare_lights(state),
            choice,
        ],
        "notable",
    )


def _disputes(state: State) -> list[Line]:
    """Return a line for each dispute that waits or, if that would crowd out the rest, one for them all."""
    waiting = disputes.waiting(state)
    if len(waiting) > _DISPUTES_IN_FULL:
        return [Line(fitted(f"{situation.disputed(state)}. `explain` gives their words.", WIDTH, pad=False), "notable")]
    told = (f'{disputes.raised_by(state, [each])} disputes #{each.ruling}: "{each.text}"' for each in waiting)
    return [Line(fitted(printable(text), WIDTH, pad=False), "notable") for text in told]


def _packed(parts: list[str], tone: Tone) -> list[Line]:
    """Put as many parts on each line as fit."""
    texts: list[str] = []
    for part in filter(None, parts):
        if texts and width_of(joined := texts[-1] + situation.BETWEEN + part) <= WIDTH:
            texts[-1] = joined
        else:
            texts.append(part)
    return [Line(text, tone) for text in texts]


def sheet(state: State, one: Combatant) -> list[Line]:
    """Return one combatant's whole sheet as lines."""
    away = [f"off stage, {one.absence}"] if one.absence else []
    lines = [Line(f"{one.name} ({', '.join([one.side, *away])})", "heading")]
    details = ["; ".join(filter(None, [*sheets.troubles(state, one), sheets.gear(state, one)]))]
    if has_hp(one):
        details = ["; ".join(filter(None, [f"hp {one.hp}/{one.sheet.max_hp}", *details]))]
    if has_figures(one):
        details.append(sheets.described(state.rules, one))
        details += [
            *effects.ruled(one.sheet),
            *(f"Yours to rule: {each}" for each in effects.left_to_the_gm(one.sheet)),
        ]
        counted = ((power, daily_uses_left(state, one, power)) for power in one.sheet.powers)
        details += [f"{power.name}: {left} left today" for power, left in counted if left is not None]
    outreached = "" if away else roster(sheets.outreached(state, one))
    details += [*supplies.in_full(state.rules, one), one.sheet.remarks]
    if employer := state.find(one.sheet.employer):
        details.append(f"Works for {employer.name}")
    if owed := wages_owed(state, one):
        details.append(f"Is owed {money.in_words(money.in_coins(owed))} in wages")
    if outreached:
        details.append(f"Strikes first against {outreached}")
    return lines + [Line(text, depth=1) for text in details if text]
