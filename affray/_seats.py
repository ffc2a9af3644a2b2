"""Seats, proposals and questions as plain data, and what the holder of a seat's key may do."""

import secrets
from dataclasses import dataclass

from affray._results import Result, of_a_proposal
from ledger.app.seats.proposals import Proposals
from ledger.app.seats.seats import NoSeat
from ledger.app.seats.waiting import ForASeat, Waiting, for_a_seat


@dataclass(frozen=True, kw_only=True)
class Seat:
    """The right to act for a character and their hirelings."""

    character: str
    at_once: bool
    """True if what it proposes need not be taken."""


@dataclass(frozen=True, kw_only=True)
class Question:
    """A die, or a yes or a no, that an action waits for. The first answer to it counts."""

    proposal_id: str
    number: int
    """How many of that action's questions came before it."""
    text: str


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """An action that is not yet in the log."""

    id: str
    line: str
    by: str | None
    """The character whose seat proposed it, or None if the GM began it on the screen."""
    taken: bool
    lapsed: bool
    """True if its moment has passed, so that it cannot be recorded."""
    question: Question | None = None
    """What it waits for. Only the GM is told."""
    refusal: str | None = None
    """Why the rules would refuse it. Only the GM is told."""


class Player:
    """A campaign as one seat may use it, from `Campaign.player`. It gives only what players may see."""

    def __init__(self, _proposals: Proposals, _key: str) -> None:
        self._proposals, self._key = _proposals, _key

    def propose(self, line: str, *, message_id: str | None = None) -> Result | None:
        """Propose a line. Return its result if it was recorded at once, and otherwise None.

        The same line with the same `message_id` counts only once, however often it is sent.
        """
        result = self._proposals.propose(self._key, line, message_id or secrets.token_hex(16))
        return of_a_proposal(self._proposals.app, result, players=True)

    def proposals(self) -> list[Proposal]:
        """Return the seat's own proposals, oldest first."""
        shown = self._shown()
        return [
            Proposal(id=each.id, line=each.line, by=shown.name, taken=each.is_taken, lapsed=each.has_lapsed)
            for each in shown.own
        ]

    def cancel(self, proposal_id: str) -> None:
        """Take back one of the seat's proposals, unless the GM has taken it."""
        self._proposals.cancel(self._key, proposal_id)

    def questions(self) -> list[Question]:
        """Return what the seat is asked, in its own actions and in anyone else's."""
        return [Question(proposal_id=each.proposal, number=each.number, text=each.text) for each in self._shown().asked]

    def answer(self, question: Question, text: str) -> Result | None:
        """Answer a question. Return the action's result, or None if there is another question."""
        result = self._proposals.answer(question.proposal_id, question.number, text, self._key)
        return of_a_proposal(self._proposals.app, result, players=True)

    def _shown(self) -> ForASeat:
        shown = for_a_seat(self._proposals.seats, self._key)
        if shown is None or not shown.seat.is_granted:
            raise NoSeat
        return shown


def proposal_for_the_gm(waiting: Waiting) -> Proposal:
    proposal, asked = waiting.proposal, waiting.question
    return Proposal(
        id=proposal.id,
        line=proposal.line,
        by=waiting.name or None,
        taken=proposal.is_taken,
        lapsed=waiting.has_lapsed,
        question=Question(proposal_id=proposal.id, number=waiting.number, text=asked.text) if asked else None,
        refusal=waiting.refusal.cause if waiting.refusal else None,
    )
