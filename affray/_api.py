"""The public API. It speaks the command language and plain data, so that the inside is free to change."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from affray._results import Result, for_the_gm, of_a_proposal, public
from affray._seats import Player, Proposal, Question, Seat, proposal_for_the_gm
from ledger.app.answered import AnsweredIds
from ledger.app.app import App
from ledger.app.seats import waiting
from ledger.app.seats.proposals import Proposals
from ledger.app.seats.seats import Seats
from ledger.core.patches import as_json
from ledger.grammar.parsing import parse_line
from ledger.grammar.paths import with_home
from ledger.grammar.requests.queries import Status
from ledger.grammar.requests.scripts import Run
from ledger.kernel.refusal import Refusal
from ledger.readers.words.finder import Finder

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


@dataclass(frozen=True, kw_only=True)
class Combatant:
    """Someone on stage. A figure is None where the audience or the game has none."""

    name: str
    side: str
    hp: int | None
    max_hp: int | None
    ac: int | None
    state: str
    bleeding: int
    conditions: list[str]
    main: str | None
    offhand: str | None
    tallies: dict[str, int]
    ap: int | None
    level: int | None = None
    slots: list[int] = field(default_factory=list)
    """How many spell slots are left at each spell level."""
    items: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class State:
    """Where play stands. `session` and `fight` are None unless one is open."""

    campaign: str
    session: int | None
    fight: int | None
    round: int
    order: list[list[str]]
    combatants: dict[str, Combatant]
    """Everyone on stage by name, in the order added."""
    turns: int = 0
    """Whole turns since the campaign began."""


@dataclass(frozen=True, kw_only=True)
class Event:
    """One thing that happened. `data` holds its fields, as they are stored."""

    action: int
    played: str
    secret: bool
    type: str
    data: dict[str, Any]


class Campaign:
    """An open campaign, from `open` or `create`. Threads may share it, and other programs may write to it meanwhile."""

    def __init__(self, _app: App) -> None:
        self._app = _app
        self._seats = Seats(_app, AnsweredIds())
        self._proposals = Proposals(self._seats)

    def do(self, line: str, *, players: bool = False) -> Result:
        """Carry out one line of the command language, without prompting. If it raises Refusal, nothing was recorded.

        With `players` the line is theirs: it can name, do and show only what they may.
        """
        parsed = parse_line(line)
        if parsed.declaration.stands_alone or isinstance(parsed.request, Run):
            raise Refusal(f"`{parsed.name}` is for the command line.", "Use `create`, and `do` for each line.")
        if not players:
            return for_the_gm(self._app, self._app.seeded(parsed.seed).do(parsed.request))
        result = self._app.do_as_players(parsed)
        self._app.back_up_after(result)
        return public(result)

    def follow(
        self, *, after: int | None = None, players: bool = False, timeout: float | None = None
    ) -> Iterator[Result]:
        """Yield each new action as any process records it: from now on, or from `after` that action's number.

        It waits for the next, and ends when the campaign is closed or none has come for `timeout` seconds.
        """
        return map(public, self._app.follow(after, players, timeout))

    def state(self, *, players: bool = False) -> State:
        """Return where play stands. With `players`, secrets and foes' figures are left out."""
        found = self._app.do(Status(players=players)).data
        cast = [Combatant(**{each.name: one[each.name] for each in fields(Combatant)}) for one in found["combatants"]]
        found["combatants"] = {one.name: one for one in cast}
        return State(**{each.name: found[each.name] for each in fields(State)})

    def events(self) -> Iterator[Event]:
        """Yield the history as corrected, in the order of play, secrets included."""
        for version in self._app.versions():
            secret = version.declared.remarks.secret
            for data in as_json([version.declared, *version.events]):
                yield Event(action=version.action, played=version.played, secret=secret, type=data["type"], data=data)

    def connect(self, *, players: bool = False) -> "DuckDBPyConnection":
        """Return a new in-memory DuckDB with the documented views, as the campaign stands. It is yours to close."""
        from analytics.warehouse.loading import connect

        return connect(self._app.view(players))

    def give_seat(self, character: str, *, at_once: bool = False) -> str:
        """Give one of the party a seat, in place of any that they have, and return its key.

        With `at_once`, what the seat proposes need not be taken.
        """
        return self._seats.give(Finder(self._app.state(), Path()).one(character), at_once)

    def seats(self) -> list[Seat]:
        """Return the seats that have been given, here or on the screen."""
        return [Seat(character=name, at_once=seat.at_once) for seat, name in waiting.for_the_gm(self._seats).seats]

    def withdraw_seat(self, character: str) -> None:
        """Withdraw a character's seat, if they have one, with whatever it proposed that has not been taken."""
        one = Finder(self._app.state(), Path()).anyone(character)
        for seat in self._seats.read().seats:
            if seat.character == one.id:
                self._seats.withdraw(seat.id)

    def player(self, key: str) -> Player:
        """Return the campaign as the holder of a seat's key may use it. The key is checked at each use."""
        return Player(self._proposals, key)

    def proposals(self) -> list[Proposal]:
        """Return all that waits to be recorded, oldest first, as the GM sees it."""
        return [*map(proposal_for_the_gm, waiting.for_the_gm(self._seats).waiting)]

    def take(self, proposal_id: str, *, force: bool = False, players: bool = False) -> Result | None:
        """Take a proposal. Return its result, or None if it now waits for an answer. `force` overrules the rules."""
        return of_a_proposal(self._app, self._proposals.take(proposal_id, force), players)

    def decline(self, proposal_id: str) -> None:
        """Drop a proposal, taken or not."""
        self._proposals.decline(proposal_id)

    def answer(self, question: Question, text: str, *, players: bool = False) -> Result | None:
        """Answer a question as the GM. Return the action's result, or None if there is another question."""
        return of_a_proposal(self._app, self._proposals.answer(question.proposal_id, question.number, text), players)

    def close(self) -> None:
        """Close the campaign. Any later use is refused, but closing it again does no harm."""
        self._app.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self.close()


def open(path: str | os.PathLike[str], *, seed: int | None = None) -> Campaign:
    """Open a campaign. A `seed` makes the tool's dice repeatable."""
    app = App(os.path.abspath(with_home(os.fspath(path))), seed=seed)  # noqa: PTH100  (a link is not followed)
    app.state()
    return Campaign(app)


def create(
    path: str | os.PathLike[str],
    name: str = "Campaign",
    *,
    rules: str | os.PathLike[str] = "house",
    seed: int | None = None,
) -> Campaign:
    """Start a campaign under a preset or a house-rules file, and open it. It never overwrites."""
    App(os.fspath(path)).start_campaign(name, os.fspath(rules))
    return open(path, seed=seed)
