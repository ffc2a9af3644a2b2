"""Proposing an action, taking or declining it, and answering its questions, from any phone or thread at once.

Affray rolls nothing that a player can see until the GM has taken the proposal, and from then on only the GM can drop
it. So cancelling and asking again never gets a better roll, nor shows what would have hit.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256

from ledger.app.disputable import check_disputable
from ledger.app.questions import THE_REST, Question
from ledger.app.result import Result
from ledger.app.seats import dice, seats_file
from ledger.app.seats.pace import Pace
from ledger.app.seats.progress import Progress, current, has_lapsed, moment_of, progress_of, when
from ledger.app.seats.renames import names_in
from ledger.app.seats.seats import Seats, characters_of, granted
from ledger.app.seats.stored import Answer, Proposal, Seat, Seating, digest_of
from ledger.app.seats.vetting import vetted
from ledger.dice.tool import fresh_seed
from ledger.game.disputes import RaiseDispute
from ledger.kernel.faults import StoreFault
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.state import State

_DROPPED_KEPT = 5


class Overtaken(Refusal):
    """The refusal of something that someone else has already dealt with."""

    def __init__(self) -> None:
        super().__init__("Someone else got there first, so this changed nothing.", "Look at what happened.")


class Lapsed(Refusal):
    """The refusal of a proposal that play has left behind."""

    def __init__(self) -> None:
        super().__init__("Its moment has passed, so it was not recorded.", "If it still stands, enter it afresh.")


class Proposals:
    """The actions that are on their way to the log. A method that records one returns its result, for the GM."""

    def __init__(self, seats: Seats) -> None:
        self.seats, self.app = seats, seats.app
        self._pace = Pace(limits.SEAT_SENDS)

    # What a seat does

    def propose(self, key: str, line: str, sent_as: str, drawn: str | None = None) -> Result | None:
        """Propose a line. Sending it again under the same id, `sent_as`, does nothing more.

        `drawn` is what `when` gave as the phone's page was drawn, since a phone may send it only on waking.
        A dispute needs no leave from the GM, and is recorded at once.
        """
        id_ = sha256(f"{key} {sent_as} {line}".encode(errors="replace")).hexdigest()[:32]

        def add(seating: Seating, known: State) -> Proposal | None:
            seat = self._sending(seating, key)
            is_known = id_ in (*seat.dropped, *(each.id for each in seating.proposals))
            if is_known or self.seats.answered.use_of(id_, self.app.campaign.log):
                return None
            command, typed, doers = vetted(line, seat, known)
            proposal = Proposal(
                id=id_,
                line=line.strip(),
                names=names_in(known),
                seat=seat.id,
                by=seat.character,
                doers=doers,
                moment=moment_of(known, command),
                seed=fresh_seed(),
                begun_as=self.app.head().action + 1,
                is_taken=_goes_at_once(seat, seating, known) or isinstance(command, RaiseDispute),
                lets_affray_roll=any(each.value is None for each in typed),
                command_digest=digest_of(command),
            )
            if isinstance(command, RaiseDispute):
                check_disputable(self.app.campaign.history(), self.app.state(), command)
            elif drawn not in (None, when(known)):
                raise Lapsed
            else:
                self._make_room(seating, proposal, known)
            seat.was_declined = False
            seating.proposals.append(proposal)
            return proposal

        return self._change(id_, add)

    def cancel(self, key: str, id_: str) -> None:
        """Take back a seat's own proposal, if the GM has yet to take it."""
        with self.seats.changing() as seating:
            seat, proposal = self._sending(seating, key), _find(seating, id_)
            if proposal.seat != seat.id:
                raise Overtaken
            if proposal.is_taken:
                raise Refusal("That is under way, and its dice stand.", "Only the GM can drop it now.")
            _drop(seating, proposal)

    # What either does

    def answer(self, id_: str, number: int, said: str, key: str | None = None) -> Result | None:
        """Answer a proposal's question, as the GM or with a seat's key. The first answer to each `number` counts."""
        limits.at_most(limits.SEAT_LINE, len(said), "characters in an answer", "Shorten it.")

        def add(seating: Seating, known: State) -> Proposal:
            seat = None if key is None else self._sending(seating, key)
            proposal = _find(seating, id_)
            is_live = proposal.is_taken and not has_lapsed(proposal, self.app.state(), known)
            progress = progress_of(self.app, seating, proposal, known)
            question = progress.question
            asked_as = number_for(seat, progress, known) if seat else progress.answered
            if not (is_live and question and asked_as == number):
                raise Overtaken
            if seat and not is_put_to(seat, progress, known):
                raise Overtaken
            _check_the_answer(progress, question, said, seat)
            answer = Answer(question.subject, said.strip(), seat.character if seat else None)
            proposal.answers = [*proposal.answers[: progress.answered], answer]
            return proposal

        return self._change(id_, add)

    # What the GM does

    def take(self, id_: str, force: bool = False) -> Result | None:
        """Take a proposal. It is recorded as soon as no question is left. With `force`, the rules are overruled."""

        def take(seating: Seating, known: State) -> Proposal:
            proposal = _find(seating, id_)
            if has_lapsed(proposal, self.app.state(), known):
                raise Lapsed
            proposal.is_taken, proposal.is_forced = True, force or proposal.is_forced
            if refusal := progress_of(self.app, seating, proposal, known).refusal:
                raise refusal
            return proposal

        return self._change(id_, take)

    def decline(self, id_: str) -> None:
        with self.seats.changing() as seating:
            _drop(seating, _find(seating, id_), by_the_gm=True)

    def share(self, proposal: Proposal) -> None:
        """Keep an action that the GM began, so that a phone can answer for it too.

        It replaces one by the same doers that has no answers yet, since the GM must have tapped the wrong target.
        """
        with self.seats.changing() as seating:
            seating.proposals = current(self.app, seating, self.seats.known())
            for each in [*seating.proposals]:
                if each.seat is None and each.doers and each.doers == proposal.doers and not each.answers:
                    seating.proposals.remove(each)
            limits.at_most(limits.PROPOSALS, len(seating.proposals) + 1, "actions waiting", "Deal with some first.")
            seating.proposals.append(proposal)

    @contextmanager
    def holding_time_still(self, seating: Seating) -> Iterator[None]:
        """Refuse what is recorded inside, if it moves time on while an action is waiting for a die."""
        state = self.app.state()
        begun = (each for each in seating.proposals if each.is_taken)
        under_way = next((each for each in begun if not has_lapsed(each, state, self.seats.known())), None)
        yield
        if under_way and when(self.app.state()) != when(state):
            cause = f"An action is half entered, and would be lost: {under_way.line}"
            raise Refusal(cause, "Finish it first, or drop it.")

    def _change(self, id_: str, change: Callable[[Seating, State], Proposal | None]) -> Result | None:
        """Make a change to one proposal, and record it if nothing more is needed."""
        campaign = self.app.campaign
        with campaign.answering(id_):
            seating, known = self.seats.read(), self.seats.known()
            seating.proposals = current(self.app, seating, known)
            if (proposal := change(seating, known)) is None:
                return None
            progress = progress_of(self.app, seating, proposal, known) if proposal.is_taken else None
            if progress is None or progress.question or progress.refusal:
                seats_file.write(campaign, seating)
                return None
            result = progress.asking.decide()
        # It leaves the file only once the log has it. If this write fails, `read` still leaves it out.
        with suppress(StoreFault), campaign.writing():
            seats_file.write(campaign, self.seats.read())
        assert isinstance(result, Result)
        return result

    def _sending(self, seating: Seating, key: str) -> Seat:
        seat = granted(seating, key)
        self._pace.count(seat.id)
        return seat

    def _make_room(self, seating: Seating, new: Proposal, known: State) -> None:
        """Refuse if one of its doers has a proposal waiting. One that lapsed before it was taken makes way."""
        for each in [each for each in seating.proposals if each.seat == new.seat]:
            if not has_lapsed(each, known, known):
                if each.doers == new.doers or set(each.doers) & set(new.doers):
                    raise Refusal("Something of theirs is waiting already.", "Finish it, or take it back.")
            elif not each.is_taken:
                _drop(seating, each)
        own = sum(each.seat == new.seat for each in seating.proposals)
        limits.at_most(limits.SEAT_PROPOSALS, own + 1, "proposals waiting", "Wait for the GM.")


def _goes_at_once(seat: Seat, seating: Seating, known: State) -> bool:
    """Return True if it need not wait for the GM. It must after a taken one has lapsed, or it could be a second try."""
    begun = (each for each in seating.proposals if each.seat == seat.id and each.is_taken)
    return seat.at_once and not any(has_lapsed(each, known, known) for each in begun)


def is_put_to(seat: Seat, progress: Progress, known: State) -> bool:
    """Return True if the open question is about one of the seat's own, and they may know of it."""
    question = progress.question
    if question is None or question.who not in [one.id for one in characters_of(seat, known)]:
        return False
    return dice.is_public(progress.asking, question, known)


def number_for(seat: Seat, progress: Progress, known: State) -> int:
    """Return the open question's number among the seat's own. A count of them all could tell of someone unseen."""
    return sum(progress.asked_of.count(one.id) for one in characters_of(seat, known))


def _check_the_answer(progress: Progress, question: Question, said: str, seat: Seat | None) -> None:
    """Refuse an answer that does not fit. A seat is told no more than that.

    A seat's answer stands even if the rules refuse what follows, since that refusal could tell a hit from a miss.
    """
    try:
        if (seat and said.strip() == THE_REST) or progress.asking.answer(question, said):
            raise Refusal("That does not answer the question.", "Give what was rolled.")
        if seat is None:
            progress.asking.rehearse()
    except Refusal:
        if seat:
            raise Refusal(
                "That does not answer the question.", "Give each die, such as 3 5, or a total, such as =8."
            ) from None
        raise


def _find(seating: Seating, id_: str) -> Proposal:
    if found := next((each for each in seating.proposals if each.id == id_), None):
        return found
    raise Overtaken


def _drop(seating: Seating, proposal: Proposal, by_the_gm: bool = False) -> None:
    seating.proposals.remove(proposal)
    for seat in seating.seats:
        if seat.id == proposal.seat:
            seat.dropped = [*seat.dropped, proposal.id][-_DROPPED_KEPT:]
            seat.was_declined = by_the_gm
