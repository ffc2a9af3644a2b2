"""What a use case is given beside its request: the campaign, the seed, and where to report progress."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Lock
from typing import Self

from ledger.app.campaign import Campaign, Rolling
from ledger.grammar.paths import with_home
from ledger.kernel import faults
from ledger.kernel.history import History
from ledger.kernel.progress import Watcher, unwatched
from ledger.kernel.refusal import Refusal
from ledger.model.words import listed
from ledger.queries.audience.choosing import view_of
from ledger.queries.audience.view import View
from ledger.store import backup_folder, caches, copies
from ledger.store.chain_reader import identity_of
from ledger.store.connecting import no_campaign
from ledger.store.history import CampaignHistory

DEFAULT_FILE = "campaign.affray"


def campaigns_here() -> list[Path]:
    """Return the campaign files in the working folder."""
    return sorted(Path().glob("[!.]*.affray"))


def campaigns_to_play() -> list[Path]:
    """Return the campaigns in the working folder, except those known to be spare copies of another."""
    return copies.without_spares(campaigns_here())


@dataclass
class _Opened:
    """The open campaign, which all the copies of a context share."""

    campaign: Campaign | None = None
    is_closed: bool = False
    lock: Lock = field(default_factory=Lock)


@dataclass(frozen=True)
class Context:
    """The surroundings of a request. It never changes: a line or a script that needs others gets a copy."""

    named: str | None = None
    """The campaign's file, if one was named. Otherwise it is the one in the working folder."""
    seed: int | None = None
    watch: Watcher = unwatched
    folder: Path = Path()
    """Where the files that a line names are looked for."""
    held: Campaign | None = None
    """The campaign that is being written, inside `writing` or `founding`."""
    digest: str | None = None
    """The script's digest, if this line is the first action of a script."""
    _opened: _Opened = field(default_factory=_Opened)

    @property
    def path(self) -> Path:
        """Return the campaign's file. Raise Refusal if none was named and the folder does not hold exactly one."""
        if self.named:
            return Path(with_home(self.named))
        found = campaigns_to_play()
        if not found:
            hint = "Start one with `affray init`, or name one with -c."
            raise no_campaign("There is no campaign in this folder.", hint, backup_folder.folders_in(Path()))
        if len(found) > 1:
            names = listed([path.name for path in found])
            if len({identity_of(path) for path in found}) == 1:
                hint = "Open one with -c PATH, and Affray will say what play the other has."
                raise Refusal(f"This folder holds {names}, which are copies of one campaign.", hint)
            raise Refusal(f"This folder holds {names}.", "Say which with -c PATH.")
        return found[0]

    def has_campaign(self) -> bool:
        return bool(self.held or self.named or campaigns_here())

    def new_path(self) -> Path:
        """Return the file in which a new campaign should be made."""
        if not self.named and (found := campaigns_here()):
            raise Refusal(f"{found[0]} already exists in this folder.", "For a second campaign, name its file with -c.")
        return Path(with_home(self.named or DEFAULT_FILE))

    @property
    def campaign(self) -> Campaign:
        """Return the campaign, opening it the first time that it is needed."""
        if self.held:
            return self.held
        with self._opened.lock:
            self.check_not_closed()
            if self._opened.campaign is None:
                self._opened.campaign = Campaign.open(self.path, self.watch)
                caches.remove_stale_index(self._opened.campaign.log.path)
            return self._opened.campaign

    def check_not_closed(self) -> None:
        if self._opened.is_closed:
            raise faults.Closed(f"{self.named or 'The campaign'} has been closed.", "Open it again.")

    @property
    def campaign_if_open(self) -> Campaign | None:
        return self._opened.campaign

    def is_replaced(self) -> bool:
        """Return True if another file has taken the open campaign's name, as after a `restore`."""
        campaign = self.campaign_if_open
        return campaign is not None and campaign.log.database.is_replaced()

    def close(self) -> None:
        """Close the campaign for good, for every copy of this context."""
        with self._opened.lock:
            self._opened.is_closed = True
            if self._opened.campaign:
                self._opened.campaign.close()
                self._opened.campaign = None

    def seeded(self, seed: int | None) -> Self:
        """Return a copy with that seed, if there is one. A line may have a seed of its own."""
        return self if seed is None else replace(self, seed=seed)

    @property
    def rolling(self) -> Rolling:
        return Rolling(None if self.seed is None else str(self.seed))

    @contextmanager
    def reading(self, title: str) -> Iterator[CampaignHistory]:
        """Give the history, and report progress under that title as it is read."""
        head = self.campaign.log.head()
        with self.watch(title, head.seq) as progress:
            yield History(self.campaign.log, head, progress)

    @contextmanager
    def viewing(self, title: str, players: bool = False) -> Iterator[View]:
        """Give the history as the GM or the players see it, and report progress as it is read."""
        with self.reading(title) as history:
            yield view_of(history, players)

    def view(self, players: bool = False) -> View:
        """Return a view that starts from the latest state in memory, for a quick look at the present."""
        campaign = self.campaign
        head, state, _ = campaign.latest()
        return view_of(History(campaign.log, head), players, state)

    @contextmanager
    def writing(self) -> Iterator[Self]:
        """Give a context in which everything is recorded together, or not at all."""
        campaign = self.campaign
        with campaign.writing():
            yield replace(self, held=campaign)

    @contextmanager
    def founding(self) -> Iterator[Self]:
        """Like `writing`, but for a new campaign, whose file appears at the end. A script may have begun it already."""
        if self.held:
            yield self
        else:
            with Campaign.founding(self.new_path()) as campaign:
                yield replace(self, held=campaign)
