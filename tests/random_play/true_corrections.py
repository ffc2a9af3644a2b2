"""Invariants: an amendment changes what it was asked to, and its preview says all that it changed."""

from contextlib import contextmanager, suppress
from dataclasses import replace

from ledger.audit.present import ABOUT_THE_LOG, differences
from ledger.core.rolls import Rolled, rolls_of
from ledger.game.attack.blows import Attacked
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
        was, now = (
            _blow_of_each_roll(each) for each in (step.version, game.app.view().step(step.version.action).version)
        )
        moved = {roll: (was[roll], now[roll]) for roll in was.keys() & now.keys() if was[roll] != now[roll]}
        assert not moved, f"{line} moved {moved}"
        amended = was[hits[number].id][0]
        kept = {blow for blow, _ in now.values()}
        assert all(
            roll.id in now for roll in hits if was[roll.id][0] in kept - {amended} and _is_rolled(now, was[roll.id][0])
        )
        game.coverage.played.add(("invariant", "one blow amended"))


def _is_rolled(rolls, blow):
    """Return True if the blow has an attack roll. One on someone who is helpless by then has none."""
    return any(at == blow and purpose == "hit" for at, (purpose, _) in rolls.values())


def _blow_of_each_roll(version):
    """Map each roll's id to its attacker and which of their blows it was, and its purpose and faces.

    A blow that a rule gives to a bystander is counted within the blow that led to it.
    """
    found, waiting, blows, blow, declared = {}, [], {}, None, None
    attackers = getattr(version.declared.command, "attackers", None)
    for event in version.events:
        if isinstance(event, Rolled):
            waiting.append(event)
        elif isinstance(event, Attacked):
            is_declared = attackers is None or event.who in attackers
            striker = event.who if is_declared else (declared, event.who)
            blows[striker] = blows.get(striker, 0) + 1
            blow = (striker, blows[striker])
            declared = blow if is_declared else declared
        if waiting and (isinstance(event, Attacked) or waiting[-1].purpose not in _BEFORE_THE_BLOW):
            for roll in waiting:
                # What is rolled after a bystander's blow may be for the blow that led to it.
                whose = blow if roll.purpose == "hit" else declared
                found[roll.id] = (whose, (roll.purpose, [face.value for face in roll.faces][:1]))
            waiting = []
    return found
