"""The one object through which a front end uses a campaign."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from ledger.app import notices
from ledger.app.automatic_backups import AutomaticBackups
from ledger.app.context import Context, campaigns_to_play
from ledger.app.dispatch import carry_out
from ledger.app.notices import Notice
from ledger.app.players import carry_out_for_players
from ledger.app.result import Result
from ledger.app.use_cases.play import outcome
from ledger.core.transition import GameTransition
from ledger.grammar.parsing import Parsed
from ledger.grammar.paths import with_home
from ledger.kernel import following
from ledger.kernel.events import Declared, Remarks
from ledger.kernel.faults import Closed
from ledger.kernel.records import Head, Version
from ledger.kernel.refusal import Refusal
from ledger.model.state import State
from ledger.queries import chances, situation
from ledger.queries.audience.choosing import view_of
from ledger.queries.entries import entry_lines
from ledger.readers.words.splitting import as_first_typed, line_of
from ledger.text.lines import Line


@dataclass(frozen=True)
class App(Context):
    """Carries out requests on one campaign. Several threads may share it."""

    _backups: AutomaticBackups = field(default_factory=AutomaticBackups)
    _told: set[Head] = field(default_factory=set)

    def do(self, request: object) -> Result:
        """Carry out a request. If it raises Refusal, nothing was recorded."""
        self.check_not_closed()
        return carry_out(self, request)

    def start_campaign(self, name: str, rules: str) -> Result:
        """Make this App's campaign, under a preset or a house-rules file, as `init` would."""
        # Imported here, since it brings in the readers of rules files, which few commands need.
        from ledger.grammar.requests.rules import NewCampaign

        line = line_of(["init", "--rules", rules, "--", name])
        return self.do(NewCampaign(line, Remarks(), name=(name,), source=with_home(rules), changes=(), encoding=None))

    def do_as_players(self, parsed: Parsed) -> Result:
        """Carry out a line if players may give it, and answer with only what they may know."""
        return carry_out_for_players(self, parsed)

    def back_up_after(self, result: Result) -> list[str]:
        """Make any backup that is due after a result, and return notes on it. A failure becomes a notice."""
        if result.backup_due:
            return self.back_up()
        if result.saved and self.campaign_if_open:
            self._backups.during_play(self.campaign)
        return []

    def back_up(self) -> list[str]:
        """Make the backup that ends a session, and return a note on it."""
        made = self._backups.after_session(self.campaign)
        return [f"Backed up to {made}"] if made else []

    def back_up_before_closing(self) -> None:
        """Back up any new play, since the GM may leave the shell or the screen with no `session end`."""
        if self.campaign_if_open and not self.is_replaced():
            self._backups.before_closing(self.campaign)

    def notices(self) -> list[Notice]:
        """Return all that the GM should know about the campaign's file just now."""
        try:
            path = self.campaign_if_open.log.path if self.campaign_if_open else self.path
        except Refusal:
            return notices.of_folder(campaigns_to_play())
        return [*self._backups.notices(path), *notices.of_copies(path)]

    def new_notices(self) -> list[Notice]:
        """Return the notices that have appeared since this was last called."""
        standing = self.notices()
        new = [notice for notice in standing if notice.about not in self._told]
        self._told.clear()
        self._told.update(notice.about for notice in standing)
        return new

    def head(self) -> Head:
        return self.campaign.log.head()

    def state(self) -> State:
        return self.campaign.state()

    def versions(self) -> Iterator[Version]:
        """Return the live version of each action, in the order of play."""
        return (step.version for step in self.campaign.history().steps())

    def told(self, actions: range) -> list[Line]:
        """Return those actions as the log tells them."""
        return [line for step in map(self.view().step, actions) for line in entry_lines(step)]

    def follow(self, after: int | None, players: bool, timeout: float | None) -> Iterator[Result]:
        """Yield each action after the given one, or after the latest, as any process records it."""
        log = self.campaign.log
        news = following.follow(log, log.head().action if after is None else after, timeout)
        return _outcomes(step for seen, history in news for step in view_of(history, players).news(seen))

    def waiting_choice(self) -> list[Line]:
        """Return the line that offers the choice after a hit, if one is waiting."""
        return chances.pending(self.state())

    def bottom_line(self, width: int = 80) -> tuple[Head, str]:
        """Return the log's head and the shell's bottom line. Raise Refusal if another program holds the lock."""
        with self.campaign.log.database.impatient():
            return self.head(), situation.bottom_line(self.state(), width)

    def lines_typed(self, events: int) -> list[str]:
        """Return the lines that were typed in the last so many events, without the answers to any questions."""
        last = self.head().seq
        recent = self.campaign.log.records(max(0, last - events), last)
        typed = (record.event.line for record in recent if isinstance(record.event, Declared) and record.version == 1)
        return [*map(as_first_typed, typed)]


def _outcomes(steps: Iterator[GameTransition]) -> Iterator[Result]:
    """Yield each action's result until the campaign is closed, skipping any that shows its audience nothing."""
    with suppress(Closed):
        yield from (result for result in map(outcome, steps) if result.blocks)
