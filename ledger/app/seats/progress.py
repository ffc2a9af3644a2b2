"""Works out how far a proposal has got, by deciding it afresh with the answers so far. Nothing is recorded here."""

import dataclasses
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from ledger.app.app import App
from ledger.app.questions import Asking, Question
from ledger.app.seats import dice
from ledger.app.seats.seats import seated
from ledger.app.seats.stored import Proposal, Seating, digest_of
from ledger.core.command import GameCommand
from ledger.declaring.requests import Play, Resolved
from ledger.game.roll import Roll
from ledger.grammar.parsing import parse_line
from ledger.kernel.faults import StoreFault
from ledger.kernel.refusal import Refusal
from ledger.model.state import State
from ledger.readers.words.finder import Finder

_ACTIONS_ON_SHOW = 20


class Progress(NamedTuple):
    """Where a proposal stands. With no question and no refusal, it is ready to be recorded."""

    asking: Asking
    answered: int
    """How many of its answers still fit the questions."""
    question: Question | None = None
    refusal: Refusal | None = None
    asked_of: tuple[str | None, ...] = ()
    """Whom each of the answered questions was about."""


def when(state: State) -> str:
    """Return the session, the time and the round, as one word. An action may be what opens its session."""
    return f"{state.session.number + (not state.session.open)}/{state.clock}/{state.round.number}"


def moment_of(state: State, command: GameCommand) -> str:
    """Return a digest of the command, the time, and how those in it stand. If that changes, its moment has passed."""
    doers = [one for who in command.doers(state) or () if (one := state.on_stage.get(who or ""))]
    targets = [state.on_stage.get(who) for who in getattr(command, "targets", ())]
    turns = [(one.id in state.round.acted, one.points) for one in doers]
    return digest_of([command, when(state), turns, [one and (one.fallen, one.helpless) for one in targets]])


def has_lapsed(proposal: Proposal, state: State, known: State) -> bool:
    """Return True if its line no longer means what it did. A seat's is judged only by what the players know."""
    if proposal.was_entered_by_hand:
        return True
    against = known if proposal.seat else state
    with suppress(Refusal):
        return moment_of(against, parse_line(proposal.line).request.resolve(against).command) != proposal.moment
    return True


def current(app: App, seating: Seating, known: State) -> list[Proposal]:
    """Return the proposals, less any that have lapsed and have been on show for a good while."""
    long_ago = app.head().action - _ACTIONS_ON_SHOW
    return [each for each in seating.proposals if each.begun_as > long_ago or not has_lapsed(each, app.state(), known)]


def progress_of(app: App, seating: Seating, proposal: Proposal, known: State) -> Progress:
    """Rehearse the proposal, giving each answer that still fits, as far as its next question or its end."""
    state, request = app.state(), _request_of(proposal, known)
    players = seated(seating, state)
    asks = partial(dice.is_asked_for, proposal.asks, state, players)
    asking, answered = Asking(app, request, asks, proposal.seed, proposal.begun_as, players), 0
    if proposal.lets_affray_roll:
        asking.roll_the_rest(proposal.doers)
    asked_of: tuple[str | None, ...] = ()
    try:
        outcome = asking.rehearse()
        for answer in proposal.answers:
            if not isinstance(outcome, Question) or outcome.subject != answer.subject:
                break
            asking.answer(outcome, answer.said, answer.by)
            asked_of += (outcome.who,)
            outcome, answered = asking.rehearse(), answered + 1
    except StoreFault:
        raise
    except Refusal as refusal:
        return Progress(asking, answered, refusal=refusal)
    return Progress(asking, answered, outcome if isinstance(outcome, Question) else None, asked_of=asked_of)


def _request_of(proposal: Proposal, known: State) -> Play:
    request: Play = parse_line(proposal.line).request
    if proposal.is_forced:
        request = dataclasses.replace(request, remarks=replace(request.remarks, force=True))
    return (
        dataclasses.replace(request, read=partial(_read_for_a_seat, request, proposal, known))
        if proposal.seat
        else request
    )


def _read_for_a_seat(request: Play, proposal: Proposal, known: State, find: Finder) -> Resolved:
    """Resolve a seat's line with the true figures, but only among those whom the players can see."""
    in_sight = {who: one for who, one in find.state.on_stage.items() if who in known.on_stage}
    away = {who: one for who, one in find.state.offstage.items() if who in known.offstage}
    command, typed, notes = request.resolve(replace(find.state, on_stage=in_sight, offstage=away))
    if isinstance(command, Roll):
        command = replace(command, audience="players")
    own = frozenset(command.doers(find.state) or ())
    return Resolved(command, [each._replace(entered_by=proposal.by, only_for=own) for each in typed], notes)
