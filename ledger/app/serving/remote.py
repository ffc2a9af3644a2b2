"""Carries out lines that come over the network. One may be sent twice, or from a stale page, and may name no file."""

from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeAlias

from ledger.app.answered import AnsweredIds
from ledger.app.app import App
from ledger.app.no_files import check_no_file
from ledger.app.questions import Asking, Question
from ledger.app.result import Result
from ledger.app.seats.dice import is_asked_for, is_public
from ledger.app.seats.progress import moment_of
from ledger.app.seats.proposals import Proposals
from ledger.app.seats.renames import names_in
from ledger.app.seats.seats import Seats, seated
from ledger.app.seats.stored import Answer, Asks, Proposal, Seating
from ledger.app.use_cases import play
from ledger.declaring.requests import Play, Recording
from ledger.dice.tool import fresh_seed
from ledger.grammar.parsing import parse_line
from ledger.grammar.requests.corrections import Amend
from ledger.kernel.faults import StoreFault
from ledger.kernel.history import History
from ledger.kernel.refusal import Refusal
from ledger.readers.words.splitting import as_first_typed, line_of
from ledger.store.receipts import Receipt


class Shared:
    """The answer to a line that now waits for a player's die. Their phone and the GM's list both ask for it."""


Outcome: TypeAlias = Result | Question | Shared


class SentLine(NamedTuple):
    """A line from a page or a program."""

    line: str
    id: str | None = None
    seen: str | None = None
    """The log's receipt when the sender's page was drawn."""
    asks: Asks | None = None
    """Which dice to ask the sender for. With None there are no questions."""
    said: tuple[str, ...] = ()
    """The answers to the questions so far."""


class Stale(Refusal):
    """Raised if the log has changed in a way that may alter what a line means."""

    def __init__(self) -> None:
        super().__init__(
            "Something was recorded since that page was drawn, so nothing was done.", "Look, and try again."
        )


class Stopping(Refusal):
    """Raised in long work when the server is shutting down."""

    def __init__(self) -> None:
        super().__init__("Affray is stopping.", "Start it again, and see from the log what was done.")


class Remote:
    """Carries out each sent line at most once."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._answered = AnsweredIds()
        self.seats = Seats(app, self._answered)
        self.proposals = Proposals(self.seats)
        self._salt = fresh_seed()
        self._is_stopping = False

    def stop(self) -> None:
        """Give up any long work that records nothing, such as `simulate`."""
        self._is_stopping = True

    def _check_not_stopping(self, *_: object) -> None:
        if self._is_stopping:
            raise Stopping

    def do(self, sent: SentLine) -> Outcome:
        """Carry out a line, and return its result or the next question."""
        parsed = parse_line(sent.line)
        check_no_file(parsed)
        return self._backed_up(self._once(self.app.seeded(parsed.seed), parsed.request, sent, _digest(sent.id)))

    def catch_up(self) -> None:
        """Read the ids that the log already holds."""
        with self.app.campaign.log.database.lock:
            self._answered.catch_up(self.app.campaign.log)

    def upload(self, sent: SentLine, name: str, data: bytes) -> Outcome:
        """Carry out a line on an uploaded file. The line stops where the file's name would come."""
        name = _safe_name(name)
        sent = sent._replace(line=f"{sent.line} {line_of([name])}", seen=None)
        # A page sends each of several files with the same id.
        parsed, id_ = parse_line(sent.line), _digest(sent.id, sent.line.encode(errors="replace") + data)
        if not isinstance(parsed.request, Play) or parsed.paths != (name,):
            raise Refusal("That line takes no file from here.", "A roster, a book or house rules can be sent.")
        with TemporaryDirectory(prefix="affray-") as folder:
            Path(folder, name).write_bytes(data)
            return self._once(replace(self.app, folder=Path(folder)), parsed.request, sent, id_)

    def _backed_up(self, outcome: Outcome) -> Outcome:
        """Make any backup that is due before answering, so that the sender learns if it failed."""
        if not isinstance(outcome, Result):
            return outcome
        return outcome._replace(notes=[*outcome.notes, *self.app.back_up_after(outcome)])

    def _once(self, app: App, request: object, sent: SentLine, id_: str | None) -> Outcome:
        """Carry out the request, unless its id has been answered already."""
        if not isinstance(request, Recording) or (isinstance(request, Amend) and not request.yes):
            watched = replace(app, watch=lambda title, total: nullcontext(self._check_not_stopping))
            return self._first_answer(app, sent, id_) or self._keep(app, sent, id_, watched.do(request))
        campaign = app.campaign
        # The lock is held until the answer is kept, and that is only once it is on the disk.
        with campaign.log.database.lock:
            with campaign.answering(id_):
                if first := self._first_answer(app, sent, id_):
                    return first
                seating = self.seats.read()
                if any(each.id == id_ for each in seating.proposals):
                    return Shared()
                _check_it_means_the_same(app, request, sent.seen)
                if isinstance(request, Play) and sent.asks:
                    with self.proposals.holding_time_still(seating):
                        outcome = self._asking(app, request, sent, id_, seating)
                else:
                    outcome = app.do(request)
            return self._keep(app, sent, id_, outcome) if isinstance(outcome, Result) else outcome

    def _first_answer(self, app: App, sent: SentLine, id_: str | None) -> Result | None:
        """Return the earlier answer to this id, if there was one. Raise Refusal if that was to another line."""
        if id_ is None:
            return None
        with app.campaign.log.database.lock:
            use = self._answered.use_of(id_, app.campaign.log)
        if use is None:
            return None
        line = sent.line.strip()
        # The answers to any questions are recorded at the end of the line.
        if use.line != line and not (sent.asks and as_first_typed(use.line) == as_first_typed(line)):
            cause = f"That id was already used for another line ({use.line[:80]}), so this one was not carried out."
            raise Refusal(cause, "Give each line an id of its own.")
        return play.outcome(app.view().step(use.answer)) if isinstance(use.answer, int) else use.answer

    def _keep(self, app: App, sent: SentLine, id_: str | None, result: Result) -> Result:
        if id_:
            with app.campaign.log.database.lock:
                self._answered.keep(id_, sent.line.strip(), result, app.campaign.log)
        return result

    def _asking(self, app: App, request: Play, sent: SentLine, id_: str | None, seating: Seating) -> Outcome:
        """Decide the action from the start with all the answers so far.

        The same seed keeps the tool's dice the same. Once a question is for a seat, the action is shared with it.
        """
        state, asks = app.state(), sent.asks or "own"
        players, begun_as = seated(seating, state), _next_action(app, sent.seen)
        asking = Asking(
            app, request, partial(is_asked_for, asks, state, players), f"{self._salt}{id_}", begun_as, players
        )
        outcome, answers = asking.decide(), []
        for said in sent.said:
            if not isinstance(outcome, Question):
                break
            asking.answer(outcome, said)
            answers.append(Answer(outcome.subject, said))
            outcome = asking.decide()
        if id_ is None or not isinstance(outcome, Question):
            return outcome
        if outcome.who not in players or not is_public(asking, outcome, self.seats.known()):
            return outcome
        command = request.resolve(state).command
        proposal = Proposal(
            id=id_,
            line=request.line,
            names=names_in(state),
            doers=[*filter(None, command.doers(state) or ())],
            moment=moment_of(state, command),
            seed=asking.seed,
            begun_as=begun_as,
            asks=asks,
            is_taken=True,
            answers=answers,
        )
        self.proposals.share(proposal)
        return Shared()


def _safe_name(name: str) -> str:
    """Return the end of an uploaded file's name, with nothing in it that could make it a path or an option."""
    return "".join(each if each.isalnum() or each in "._" else "_" for each in name[-60:]).lstrip("._") or "upload"


def _next_action(app: App, seen: str | None) -> int:
    """Return the number that was next when the sender's page was drawn."""
    log = app.campaign.log
    return (log.head_at(Receipt.read(seen).seq) if seen else log.head()).action + 1


def _digest(id_: str | None, content: bytes = b"") -> str | None:
    """Return an id as it is stored, or None if it is blank."""
    if id_ is None or not id_.strip():
        return None
    return sha256(id_.encode(errors="replace") + content).hexdigest()[:32]


def _check_it_means_the_same(app: App, request: Recording, seen: str | None) -> None:
    """Raise Stale if the line may mean something other than it did when its page was drawn.

    Play goes ahead if it is the same round and its names are the same people. A correction needs an unchanged log.
    """
    log = app.campaign.log
    if seen is None or (receipt := Receipt.read(seen)) == Receipt.of(head := log.head()):
        return
    if not isinstance(request, Play) or not 0 < receipt.seq < head.seq:
        raise Stale
    try:
        # The page may be of another campaign, or of this one before a `restore`.
        if receipt != Receipt.of(drawn := log.head_at(receipt.seq)):
            raise Stale
        then, now = History(log, drawn).now(), app.state()
        moved_on = (then.fight, then.round.number, then.pending) != (now.fight, now.round.number, now.pending)
        if moved_on or request.resolve(then).command != request.resolve(now).command:
            raise Stale
    except StoreFault:
        raise Stale from None
