"""Warns of what a simulation's figures leave out."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from analytics.balance import abilities, arming, house_rules, powers
from analytics.balance.best_play import magic
from analytics.balance.fights import explanations, unplayed
from analytics.balance.fights.fight import is_a_monster
from analytics.balance.fights.trials import MatchupTotals
from analytics.balance.fights.unplayed import Unplayed
from ledger.core.games import ruleset_of
from ledger.core.sides import are_opposed
from ledger.model.attack import MANEUVERS
from ledger.model.combatant import PARTY, Combatant
from ledger.model.state import State
from ledger.model.words import listed
from ledger.readers.book.spells import on_list
from ledger.readers.catalogue.entries import entries


def warnings(trials: Sequence[MatchupTotals], compared: bool) -> list[str]:
    """Return every warning, beginning with what was not played."""
    return [*caveats(trials, compared, unplayed.of(trials[0].matchup)), *on_the_figures(trials, compared)]


def caveats(trials: Sequence[MatchupTotals], compared: bool, left_out: Unplayed) -> list[str]:
    """Return the warnings that belong beside the figures: what they leave out, and how to read them."""
    return [
        *_not_played(left_out),
        *_each_once(trials, compared, explanations.of),
        *_each_once(trials, compared, _on_spells_items_and_rules),
    ]


def _not_played(left_out: Unplayed) -> Iterator[str]:
    # A main threat is named already, as the reason why there is no figure.
    things = [each for each in left_out.things if each not in left_out.main_threats]
    if names := [each for each in things if each not in left_out.reminders]:
        yield f"Not played: {', '.join(names)}."
    yield from (left_out.reminders[each] for each in things if each in left_out.reminders)
    for whose, circumstances in left_out.circumstances.items():
        quoted = listed([f'"{name}"' for name in circumstances])
        yield f"Not played, since only you can say when they apply: the rules of {whose} for {quoted}."


def on_the_figures(trials: Sequence[MatchupTotals], compared: bool) -> list[str]:
    """Return the warnings of how the fights were played and counted."""
    return _each_once(trials, compared, lambda trial: (*_on_maneuvers(trial), *_on_powers(trial)))


def _each_once(
    trials: Sequence[MatchupTotals], compared: bool, texts: Callable[[MatchupTotals], Iterable[str]]
) -> list[str]:
    """Return each warning once. One that is not true of every column names those that it is true of."""
    found: dict[str, list[str]] = {}
    for trial in trials:
        for text in texts(trial) if trial.runs else ():
            found.setdefault(text, []).append(
                trial.matchup.plan_in_words + (f", {trial.matchup.rules}" if compared else "")
            )
    return [f"{text}." if len(of) == len(trials) else f"{text} ({'; '.join(of)})." for text, of in found.items()]


def _is_a_book_item(state: State, item: str) -> bool:
    return item in entries(state.book, "items")


def _living(trial: MatchupTotals) -> list[Combatant]:
    return [one for one in trial.matchup.state.on_stage.values() if not one.dead]


def _casts(trial: MatchupTotals, one: Combatant) -> bool:
    return trial.matchup.tactics.get(one.side) == "best" or is_a_monster(one)


def _on_spells_items_and_rules(trial: MatchupTotals) -> Iterator[str]:
    state, cast = trial.matchup.state, _living(trial)
    casters = [one for one in cast if magic.has_any(state, one)]
    if idle := [one.name for one in casters if not _casts(trial, one)]:
        yield f"Spells and turning are not played, so {listed(idle, most=5)} may do better than this"
    if free := [one.name for one in casters if _casts(trial, one) and not one.prepared and on_list(state, one)]:
        yield f"With no list prepared, {listed(free, most=5)} may cast any spell that harms, disables or heals"
    is_hunted = any(tactic == "best" for side, tactic in trial.matchup.tactics.items() if are_opposed(PARTY, side))
    if is_hunted and any(one.side == PARTY for one in casters):
        yield "There is no front rank to shield a caster: any foe can reach anyone, and goes for the greatest threat"
    if unarmed := [one.sheet.kind for one in cast if one.sheet.kind and arming.has_no_attack(one)]:
        yield f"With no attack given, {listed([*dict.fromkeys(unarmed)], most=5)} can only strike unarmed"
    spells = (
        f"{spell.name} ({one.name})"
        for one in casters
        if one.sheet.class_name and _casts(trial, one)
        for spell in on_list(state, one)
        if spell.name in one.ready and not magic.is_played(spell)
    )
    if names := ", ".join(spells):
        yield f"Spells not played: {names}"
    if holders := [
        one.name for one in cast if any(count > 0 and _is_a_book_item(state, name) for name, count in one.items.items())
    ]:
        yield f"Potions and other items are not played, so {listed(holders, most=5)} may do better than this"
    yield from house_rules.warnings(state)


def _on_powers(trial: MatchupTotals) -> Iterator[str]:
    cast = _living(trial)
    if used := dict.fromkeys(power.name for one in cast for power in powers.used(one)):
        yield (
            f"Used in place of attacks: {listed(list(used))}. A power that does damage reaches"
            f" {powers.CAUGHT_IN_A_BLAST} foes, and any other one"
        )
    if any(map(abilities.at_close_quarters, cast)):
        yield "Everyone is close enough for a gaze or an aura, in every round"
    if any(are_opposed(PARTY, side) and loose_end == "helpless" for side, loose_end in trial.loose_ends):
        yield "Foes who are left helpless are beaten, and do not count among the deaths"
    if any(loose_end == "rising" for _, loose_end in trial.loose_ends):
        yield "A monster that will rise again is beaten once it is down, and does not count among the deaths"


def _on_maneuvers(trial: MatchupTotals) -> Iterator[str]:
    if trial.undecided == trial.runs:
        return
    for maneuver in MANEUVERS:
        if maneuver in trial.matchup.tactics.values() and not trial.attempts[maneuver]:
            on = maneuver in ruleset_of(trial.matchup.state.rules).maneuvers()
            yield f"{f'No hit allowed a {maneuver}' if on else f'The {maneuver} rule is off'}, so all hits did damage"
