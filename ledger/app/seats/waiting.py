"""What is waiting, as the GM is shown it and as one seat is."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ledger.app.questions import ChoiceQuestion, Question
from ledger.app.seats import seats_file
from ledger.app.seats.progress import Progress, current, has_lapsed, progress_of, when
from ledger.app.seats.proposals import is_put_to, number_for
from ledger.app.seats.seats import Seats, characters_of, with_key
from ledger.app.seats.stored import Loss, Proposal, Seat, Seating
from ledger.core import turns
from ledger.core.dice_supply import Ask
from ledger.dice.formula import dice_in
from ledger.game.attack.attack import Attack
from ledger.game.foresight import sure_refusal
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal
from ledger.model.attack import MANEUVERS
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.state import State

_PURPOSES = {"hd": "hit dice affected,", "hp": "hit points,", "maneuver": "manoeuvre", "offhand": "off hand"}
"""The purposes of rolls that a player would not know by their names in the log."""


class SeatRow(NamedTuple):
    """A seat, with its character's name."""

    seat: Seat
    name: str


class Waiting(NamedTuple):
    """A proposal, for the GM."""

    proposal: Proposal
    name: str
    """Whose seat proposed it. It is empty if the GM began it."""
    has_lapsed: bool
    refusal: Refusal | None
    question: Question | None
    number: int
    """Which of its questions that is."""
    has_acted: bool = False
    """True if whoever does it has had their turn this round."""


class ForTheGm(NamedTuple):
    """All that the GM is shown of the seats."""

    requests: list[SeatRow]
    seats: list[SeatRow]
    waiting: list[Waiting]
    loss: str
    """What became of an earlier file that could not be read, and what to do, or "" if there was none."""


class OwnProposal(NamedTuple):
    """One of a seat's own proposals."""

    id: str
    line: str
    doers: list[Id]
    is_taken: bool
    has_lapsed: bool


class Asked(NamedTuple):
    """A question as a phone is asked it. It holds only what the log would show of that die or that rule."""

    proposal: str
    number: int
    text: str
    sides: int
    """The sides of the die that is wanted, or 0 for a yes or a no."""
    is_one_die: bool
    others: list[str]
    """The manoeuvres that may be tried in its place."""


class ForASeat(NamedTuple):
    """All that one seat is shown of itself."""

    seat: Seat
    name: str
    when: str
    characters: list[Combatant]
    own: list[OwnProposal]
    asked: list[Asked]


def for_the_gm(seats: Seats) -> ForTheGm:
    app = seats.app
    with app.campaign.log.database.lock:
        seating, state = seats.read(), app.state()
        known = seats.known() if seating.proposals else state
        rows = [SeatRow(seat, _name(state, seat.character)) for seat in seating.seats]
        waiting = [_waiting(seats, seating, each, known) for each in current(app, seating, known)]
    requests = [row for row in rows if not row.seat.is_granted]
    given = [row for row in rows if row.seat.is_granted]
    loss = _loss_in_words(seating.loss, seats_file.path_for(app.campaign.log.path)) if seating.loss else ""
    return ForTheGm(requests, given, waiting, loss)


def _loss_in_words(loss: Loss, file: Path) -> str:
    return (
        f"The file of seats {loss.why}, so the seats, and any actions that were waiting, are lost. The log is not"
        " affected. Have the players ask for their seats again, and enter those actions afresh."
        f" The file is kept beside the campaign, as {loss.kept_as or file.name}."
    )


def _waiting(seats: Seats, seating: Seating, proposal: Proposal, known: State) -> Waiting:
    state = seats.app.state()
    name = _name(state, proposal.by) if proposal.by else ""
    if has_lapsed(proposal, state, known):
        return Waiting(proposal, name, True, None, None, 0)
    progress = progress_of(seats.app, seating, proposal, known)
    question = progress.question if proposal.is_taken else None
    has_acted = any(turns.has_acted(state, state.on_stage[who]) for who in proposal.doers if who in state.on_stage)
    return Waiting(proposal, name, False, progress.refusal, question, progress.answered, has_acted)


def for_a_seat(seats: Seats, key: str) -> ForASeat | None:
    """Return what the key's seat is shown, or None if it has none."""
    app = seats.app
    with app.campaign.log.database.lock:
        seating = seats.read()
        if (seat := with_key(seating, key)) is None:
            return None
        known = seats.known()
        name = _name(known, seat.character)
        if not seat.is_granted:
            return ForASeat(seat, name, "", [], [], [])
        own = [each for each in current(app, seating, known) if each.seat == seat.id]
        live = (each for each in seating.proposals if each.is_taken and not has_lapsed(each, app.state(), known))
        found = ((each, progress_of(app, seating, each, known)) for each in live)
        return ForASeat(
            seat,
            name,
            when(known),
            characters_of(seat, known),
            [
                OwnProposal(each.id, each.line, each.doers, each.is_taken, has_lapsed(each, known, known))
                for each in own
            ],
            [_asked(seat, each, progress, known) for each, progress in found if is_put_to(seat, progress, known)],
        )


def _asked(seat: Seat, proposal: Proposal, progress: Progress, known: State) -> Asked:
    question, number = progress.question, number_for(seat, progress, known)
    assert question is not None
    if isinstance(question, ChoiceQuestion):
        return Asked(proposal.id, number, question.text, 0, False, [])
    attack = progress.asking.single_blow() if question.roll.purpose == "damage" else None
    others = _maneuvers(known, proposal, attack) if attack else []
    text = roll_in_words(known, question.roll)
    return Asked(proposal.id, number, text, question.sides, is_one_die(question.roll), others)


def is_one_die(roll: Ask) -> bool:
    return sum(each.count for each in dice_in(roll.dice)) == 1


def roll_in_words(known: State, roll: Ask) -> str:
    """Ask a player for a roll. Whoever may see a save may know its category, but not always a check's rule."""
    against = f" against {roll.against}" if roll.purpose == "save" else ""
    return f"{_name(known, roll.roller or '')}: {_PURPOSES.get(roll.purpose, roll.purpose)} {roll.dice}{against}?"


def _maneuvers(known: State, proposal: Proposal, attack: Attack) -> list[str]:
    """Return those that could be tried, for all that the players know."""
    if not all(who in known.on_stage and not known.on_stage[who].helpless for who in attack.targets):
        return []
    with suppress(Refusal):
        if isinstance(seen := parse_line(proposal.line).request.resolve(known).command, Attack):
            return [each for each in MANEUVERS if not sure_refusal(known, replace(seen, choice=each))]
    return []


def _name(state: State, who: str) -> str:
    return one.name if (one := state.find(who)) else "Someone"
