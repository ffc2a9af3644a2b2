"""Holds the campaign that the screen has open, and makes, opens or restores another in its place."""

import re
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from ledger.app.app import App
from ledger.app.context import DEFAULT_FILE, campaigns_here, campaigns_to_play
from ledger.app.result import Result
from ledger.app.screen.house_rules import presets_in_words
from ledger.app.serving.remote import Remote
from ledger.app.use_cases.files import copy_examples
from ledger.core import presets
from ledger.grammar.requests.backups import Restore
from ledger.grammar.requests.scripts import Run
from ledger.kernel.refusal import Refusal
from ledger.store.backups import contents_of
from ledger.store.files import free_name


class Preset(NamedTuple):
    """A preset's name and description, for the Start page."""

    name: str
    sentence: str


class CampaignManager:
    """The screen's current campaign. Ask it for `app` or `remote` each time, since either may be replaced."""

    def __init__(self, named: str | None = None, seed: int | None = None) -> None:
        self.seed = seed
        self._remote = Remote(App(named, seed))
        self._lock = RLock()
        self._left: dict[str, Path] = {}
        """The campaigns in other folders that were open before this one, by the name that each is offered under."""

    @property
    def remote(self) -> Remote:
        """Return the Remote. After a `restore` it is a new one, since old answers may no longer be in the log."""
        with self._lock:
            if self._remote.app.is_replaced():
                self._replace_app(App(self._remote.app.named, self.seed))
            return self._remote

    @property
    def app(self) -> App:
        return self.remote.app

    @property
    def is_chosen(self) -> bool:
        """Return True if it is known which file to open. That may still prove to be missing or damaged."""
        return bool(self.app.named) or len(campaigns_to_play()) == 1

    @property
    def folder(self) -> Path:
        return self.app.path.parent if self.app.named else Path()

    def warm_up(self) -> None:
        """Open the campaign now, so that the first tap is quick. The first page reports any fault."""
        with suppress(Refusal):
            self.remote.catch_up()

    def campaigns(self) -> dict[str, str]:
        """Map each file that can be opened to its campaign's name, which is "" if it cannot be read.

        They are this folder's, and any other that was left for another.
        """
        return {file: found.name if (found := contents_of(path)) else "" for file, path in self._files().items()}

    def _files(self) -> dict[str, Path]:
        return {path.name: Path(path.name) for path in campaigns_here()} | self._left

    def presets(self) -> list[Preset]:
        return [Preset(name, text.sentence) for name, text in presets_in_words().items()]

    def open(self, name: str) -> None:
        if (file := self._files().get(name)) is None:
            raise Refusal(f"There is no campaign called {name[:80]} in this folder.", "Choose one of those listed.")
        self._switch_to(App(str(file), self.seed))

    def create(self, name: str, preset: str) -> None:
        """Make a campaign in the working folder, and open it."""
        if preset not in presets.names():
            raise Refusal("No rules are chosen.", "Pick one of those listed.")
        stem = re.sub(r"\W+", "-", name.lower()).strip("-")[:40] or Path(DEFAULT_FILE).stem
        app = App(str(free_name(Path(f"{stem}.affray"))), self.seed)
        app.start_campaign(name, preset)
        self._switch_to(app)

    def try_the_example(self) -> None:
        """Play the example campaign into a new folder, and open it."""
        folder = copy_examples(None)
        script = Run(file=str(folder / "campaign.txt"), dry_run=False, again=False, encoding=None)
        App(str(folder / DEFAULT_FILE), 1).do(script)
        self._switch_to(App(str(folder / DEFAULT_FILE), self.seed))

    def keep_this_copy(self) -> Result:
        """Go on with the open campaign, though another copy holds more."""
        return self.app.do(Restore(file=None, keep=True))

    def go_back_to(self, copy: str) -> Result:
        """Restore a copy that a notice names. No other file can be named from a page."""
        with self._lock:
            app = self.app
            offered = {str(notice.copy): notice.copy for notice in app.notices() if notice.copy}
            if copy not in offered:
                raise Refusal("That copy is no longer on offer, so nothing was done.", "Look at the page again.")
            named = str(app.path)
            # Windows moves no file that is open.
            app.close()
            try:
                return App(named).do(Restore(file=offered[copy], keep=False))
            finally:
                self._replace_app(App(named, self.seed))

    def _switch_to(self, app: App) -> None:
        """Switch to another campaign once it has proved readable, and back up the one that is left."""
        app.state()
        self.app.back_up_before_closing()
        if self.app.named and (left := self.app.path.absolute()).is_file() and left.parent != Path.cwd():
            self._left[f"{left.name}, in {left.parent.name}"] = left
        self._replace_app(app)

    def _replace_app(self, app: App) -> None:
        """Replace the App, and close the old one."""
        with self._lock:
            old, self._remote = self._remote.app, Remote(app)
        old.close()
