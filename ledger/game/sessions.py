"""`session start` and `session end`, and the sessions that play opens by itself."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, public
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import argument, option
from ledger.kernel.records import Version
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.state import Chapter, State
from ledger.readers.words import values
from ledger.readers.words.finder import Finder


class SessionBegan(GameEvent, frozen=True, tag="SessionBegan"):
    """A session began."""

    title: str
    date: str | None
    secret: bool

    for_players = public("title date")

    def apply(self, state: State) -> State:
        return replace(state, session=Chapter(state.session.number + 1, True, self.title, self.secret, self.date))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield heading_for("Session", narrator.after.session)


class SessionEnded(GameEvent, frozen=True, tag="SessionEnded"):
    """The session ended."""

    for_players = public()

    def apply(self, state: State) -> State:
        return replace(state, session=replace(state.session, open=False))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        number = narrator.after.round.number
        during = f"round {number}" if number else "the middle"
        going_on = f", in {during} of a fight" if narrator.after.fight.open else ""
        yield Said(f"Session {narrator.after.session.number} ends{going_on}", "heading")


class StartSession(GameCommand, frozen=True, tag="session start"):
    """Open a session, with a title and a date if they are given."""

    title: str = ""
    date: str | None = None

    phase = "set-up"

    def decide(self, decision: Decision) -> None:
        if decision.state.session.open:
            raise Refusal(f"Session {decision.state.session.number} is still open.", "Close it first with: session end")
        decision.emit(SessionBegan(self.title, self.date, decision.remarks.secret))


class EndSession(GameCommand, frozen=True, tag="session end"):
    """Close the session. A fight that is going on stays open."""

    phase = "set-up"

    def decide(self, decision: Decision) -> None:
        if not decision.state.session.open:
            raise Refusal("No session is open.", "Any play opens one, and so does: session start")
        decision.emit(SessionEnded())


@play(
    "session start",
    'session start "The mill" --date 2026-03-14',
    listed=Listed("Setup", "Start or end an evening", "session end"),
    position=60,
)
@argument("title", nargs=-1)
@option("--date", help="When it was played, if not today.")
def parse_session_start(find: Finder, title: tuple[str, ...], date: str | None) -> StartSession:
    """Open a session, to give it a title or a date. Any play opens one by itself."""
    return StartSession(read_title(title), None if date is None else _read_date(date))


@play("session end", "session end", position=61)
def parse_session_end(find: Finder) -> EndSession:
    """Close the session, back the campaign up, and print a receipt for the group's chat."""
    return EndSession()


def read_title(words: tuple[str, ...]) -> str:
    """Return the words as the title of a session or a fight."""
    return values.prose(" ".join(words), "title", 2 * limits.NAME)


def heading_for(kind: str, chapter: Chapter) -> Said:
    """Return the heading that says that a session or a fight begins."""
    title = f": {chapter.title}" if chapter.title else ""
    date = f" ({chapter.date})" if chapter.date else ""
    return Said(f"{kind} {chapter.number} begins{title}{date}", "heading")


def opens_a_session(state: State, command: GameCommand) -> bool:
    """Return True if the command opens a session. Once one has ended, the party can rest without opening the next."""
    return command.phase == "play" or (command.phase == "downtime" and state.session.number == 0)


def opened_a_session(earlier: Version, command: GameCommand) -> bool:
    """Return True if the same kind of command opened a session unasked, as bookkeeping did in older logs."""
    same = type(command) is type(earlier.declared.command) and not isinstance(command, StartSession)
    return same and any(isinstance(event, SessionBegan) for event in earlier.events[:1])


def open_session(decision: Decision) -> None:
    """Begin a session, unless one is already open."""
    if not decision.state.session.open:
        decision.emit(SessionBegan("", None, False))


def _read_date(text: str) -> str:
    from ledger.readers.words.dates import read_date_near_today  # dateutil is slow to import

    return read_date_near_today(text)
