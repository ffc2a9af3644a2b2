"""Invariants: an amendment changes what it was asked to, and its preview says all that it changed."""

from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import replace

from ledger.audit.parts import parts_of
from ledger.audit.present import ABOUT_THE_LOG, differences
from ledger.core.rolls import Rolled, rolls_of
from ledger.game.attack.blows import Attacked
from ledger.game.harm import Damaged
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal
from ledger.queries import status

_BEFORE_THE_BLOW = ("hit", "defense")


@contextmanager
def a_previews_changes_are_exactly_the_states(game, amend):
    before, shown_before, previewed = game.state, _all_that_is_shown(game), None
    with suppress(Refusal):
        previewed = game.app.do(replace(amend, yes=False))
    yield
    after, shown = game.state, _all_that_is_shown(game)
    found = differences(before, after)
    assert previewed.data["present"] == [{"who": each.name, "field": each.field} for each in found]
    said_the_same = any(line.text == "The present comes out the same." for line in previewed.blocks)
    assert said_the_same == (not found)
    # Whatever any look shows to have changed is in the preview.
    changed = {key for key in {*shown, *shown_before} if shown.get(key) != shown_before.get(key)}
    told = {each.who for each in found}
    assert all(key in told or None in told for key in changed), (changed, found)
    assert not changed - {None} - told or before.rules != after.rules or before.clock != after.clock, (changed, found)
    # And nothing is in it that did not change.
    for each in found:
        old, new = (state if each.who is None else state.find(each.who) for state in (before, after))
        assert old != new or (before.clock, before.fight) != (after.clock, after.fight), each
        assert each.field not in ABOUT_THE_LOG and each.was != each.now


def _all_that_is_shown(game):
    """Return what the GM is shown of each combatant, by id, and under None the rest."""
    state = game.state
    whole = {
        key: value
        for key, value in status.document(state).items()
        if key not in ("combatants", "order", "due", "light", "disputes")
    }
    looks = [game.app.do(parse_line(line).request).data for line in ("plan", "rules export --all")]
    shown = {None: (whole, looks, sorted(map(repr, state.book)))}
    for one in state.everyone:
        # Whom a pole weapon outreaches is about the others too.
        shown[one.id] = status.document_of(state, one) | {"first_against": None}
    return shown


def amending_one_blow_moves_no_dice(game, step):
    """Turn one blow of several into a hit or a miss, and check that the others keep their dice."""
    hits = [roll for roll in rolls_of(step.version) if roll.purpose == "hit"]
    if len(hits) < 2:
        return
    number = game.random.randrange(len(hits))
    blow = next(
        each for each in step.version.events if isinstance(each, Attacked) and each.ruling.roll == hits[number].id
    )
    result = "miss" if blow.ruling.passed else "hit"
    line = f"amend {step.version.action} -d hit.{number + 1}={result} --roll-missing --yes"
    with game.rehearsing(), suppress(Refusal):
        game.app.do(parse_line(line).request)
        amended = game.app.view().step(step.version.action)
        was, now = _hit_of_each_damage_roll(step.version), _hit_of_each_damage_roll(amended.version)
        # The amended roll has a new id, and a blow on someone who is helpless by then has no attack roll.
        kept = {roll.id for roll in rolls_of(amended.version)}
        parted = [roll for roll in was.keys() & now.keys() if was[roll] in kept and was[roll] != now[roll]]
        assert not parted, f"{line} gave {parted} to other blows"
        # Blows that rules give come and go, so they cannot be told apart by counting.
        if not (_has_extra_blows(step) or _has_extra_blows(amended)):
            _check_that_each_roll_keeps_its_place(line, step.version, amended.version, hits, number)
        game.coverage.played.add(("invariant", "one blow amended"))


def _has_extra_blows(step):
    return any(part.extra_blows for part in parts_of(step) or ())


def _hit_of_each_damage_roll(version):
    """Map the id of each blow's damage roll to the id of its attack roll."""
    found, latest = {}, {}
    for event in version.events:
        if isinstance(event, Attacked):
            latest[event.who] = event.ruling.roll
        elif isinstance(event, Damaged) and event.cause == "attack" and event.roll:
            found[event.roll] = latest.get(event.by)
    return found


def _check_that_each_roll_keeps_its_place(line, old, new, hits, number):
    was, now = _blow_of_each_roll(old), _blow_of_each_roll(new)
    moved = {roll: (was[roll], now[roll]) for roll in was.keys() & now.keys() if was[roll] != now[roll]}
    assert not moved, f"{line} moved {moved}"
    others = {blow for blow, _ in now.values()} - {was[hits[number].id][0]}
    assert all(roll.id in now for roll in hits if was[roll.id][0] in others and _is_rolled(now, was[roll.id][0]))


def _is_rolled(rolls, blow):
    """Return True if the blow has an attack roll. One on someone who is helpless by then has none."""
    return any(at == blow and purpose == "hit" for at, (purpose, _) in rolls.values())


def _blow_of_each_roll(version):
    """Map each roll's id to its attacker and which of their blows it was, and its purpose and faces."""
    found, waiting, blows, blow = {}, [], Counter(), None
    for event in version.events:
        if isinstance(event, Rolled):
            waiting.append(event)
        elif isinstance(event, Attacked):
            blows[event.who] += 1
            blow = (event.who, blows[event.who])
        if waiting and (isinstance(event, Attacked) or waiting[-1].purpose not in _BEFORE_THE_BLOW):
            for roll in waiting:
                found[roll.id] = (blow, (roll.purpose, [face.value for face in roll.faces][:1]))
            waiting = []
    return found
