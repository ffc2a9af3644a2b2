"""One campaign in play. Every line goes through `Game.send`, which checks what comes back."""

import shutil
import traceback
from contextlib import chdir, closing, contextmanager, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from ledger.app.result import json_line
from ledger.app.serving.campaign_manager import CampaignManager
from ledger.core.transition import GameTransition
from ledger.declaring.requests import Play
from ledger.grammar.parsing import parse_line, syntax_of
from ledger.grammar.requests.corrections import Amend
from ledger.kernel.refusal import Refusal
from ledger.model.rulebook import D20Rules
from ledger.model.state import State
from ledger.readers.words import splitting
from ledger.text.layout import laid_out
from ledger.text.lines import Line
from tests.random_play import grammar, invariants, offers
from tests.random_play.browsing import Browser
from tests.random_play.quick_figures import quick_figures
from tests.random_play.refusals import check_it_hides_no_crash
from tests.support.sizes import sized

FILES = Path(__file__).with_name("files")
SCRIPT = "replay.txt"


class Fault(NamedTuple):
    doing: str
    problem: Exception
    script: list[str]
    """The lines that had been recorded by then."""


class _RollBack(Exception):
    pass


@contextmanager
def new_game(folder, preset, seed, coverage):
    """Yield a game in a folder of its own. Leaving the block fails the test if the game met any fault."""
    shutil.copytree(FILES, folder)
    with chdir(folder), quick_figures(), closing(Game(preset, seed, coverage)) as game:
        with game.watching("playing"):
            yield game
        if game.faults:
            pytest.fail(game.report(), pytrace=False)


def write_script(script):
    """Write the script to a file, without its `init`, which `shell` cannot play."""
    Path(SCRIPT).write_text("".join(f"{line}\n" for line in script[1:]), encoding="utf-8")


class Game:
    def __init__(self, preset, seed, coverage):
        self.preset, self.seed, self.coverage = preset, seed, coverage
        self.random = Random(seed)
        self.manager = CampaignManager("campaign.affray", seed)
        self.browser = Browser(self)
        self.script = []
        self.faults = []
        self.offers_tried = set()

    def close(self):
        self.browser.close()
        self.app.close()

    @property
    def app(self):
        return self.manager.app

    @property
    def state(self):
        return self.app.state()

    @property
    def is_d20(self):
        return isinstance(self.state.rules, D20Rules)

    # Chance

    def pick(self, choices):
        return self.random.choice(choices)

    def some(self, choices, most):
        return self.random.sample(choices, min(most, len(choices)))

    def chance(self, probability):
        return self.random.random() < probability

    def sample(self, choices, small):
        """Return all the choices at full size, and otherwise at most `small` of them."""
        return sized(self.some(choices, small), choices)

    # Lines

    def do(self, *words, app=None):
        return self.send(splitting.line_of([str(word) for word in words]), app)

    def must(self, *words, app=None):
        """Send a line that no rule should refuse."""
        return self.send(splitting.line_of([str(word) for word in words]), app, may_be_refused=False)

    def send(self, line, app=None, may_be_refused=True):
        """Return the result, or None if the line was refused or met a fault. Pass `app` to use another campaign."""
        with self.watching(line):
            try:
                result = self._carry_out(line, app) if app else self._play(line)
            except Refusal as refusal:
                check_it_hides_no_crash(refusal)
                if not may_be_refused:
                    raise
                offers.try_those_in(self, refusal.hint)
                return None
            said = [block.text for block in result.blocks if isinstance(block, Line)]
            for sentence in [*result.notes, *said]:
                offers.try_those_in(self, sentence)
            return result
        return None

    def _play(self, line):
        request = parse_line(line).request
        is_amendment = isinstance(request, Amend) and request.yes
        checks = invariants.AROUND_AN_AMENDMENT if is_amendment else []
        head, before = (self.app.head(), self.state) if self.script else (None, State())
        with invariants.around(self, checks, request):
            try:
                result = self._carry_out(line, self.app)
            except Refusal:
                assert head is None or self.app.head() == head, "A refused line recorded something."
                raise
            if self.app.head() != head:
                self.recorded(line, before)
        return result

    def _carry_out(self, line, app):
        result = app.do(parse_line(line).request)
        # The terminal shows a result in both of these ways.
        json_line(result.data)
        [str(each) for each in laid_out(result.blocks, 80)]
        syntax, rest = syntax_of(splitting.words(line))
        self.coverage.add_line(grammar.name_of(syntax), rest)
        return result

    def recorded(self, line, before):
        """Check a line that has just added to the log. `before` is the state that it found."""
        self.script.append(line)
        step = GameTransition(self.app.campaign.log.version((self.app.head().action, 1)), before, self.state)
        self.coverage.add_action(step)
        invariants.check(self, invariants.AFTER_EACH_STEP, step)

    @contextmanager
    def rehearsing(self):
        """Roll back whatever the block records, or leave that to an outer rehearsal.

        This holds the campaign's lock, so no page can be asked for. Amend outside it: an invariant rehearses `undo`.
        """
        lines = len(self.script)
        try:
            with suppress(_RollBack), self.app.campaign.writing():
                yield
                raise _RollBack
        finally:
            del self.script[lines:]

    def read(self, line):
        """Return the line's request, after resolving each of its names. No rule is consulted."""
        request = parse_line(line).request
        if isinstance(request, Play):
            request.resolve(self.state)
        return request

    # Faults

    @contextmanager
    def watching(self, doing):
        """Keep any exception in the block as a fault, and play on, so that one run finds them all."""
        try:
            yield
        except Exception as problem:
            self.faults.append(Fault(doing, problem, list(self.script)))

    def report(self):
        """Return the first fault with the way to reproduce it, and then a line for each of the others."""
        first, *others = self.faults
        init, *lines = first.script or ["init"]
        write_script(first.script)
        return "\n".join(
            [
                f"Seed {self.seed}, under {self.preset}. Fault in: {first.doing}",
                *"".join(traceback.format_exception(first.problem)).splitlines(),
                f"To get there, in {Path.cwd()}:",
                f"    affray -c again.affray {init}",
                f"    affray -c again.affray --seed {self.seed} shell < {SCRIPT}",
                f"{SCRIPT} holds:",
                *(f"    {line}" for line in lines),
                *(f"Also in: {each.doing}\n    {each.problem!r}" for each in others[:30]),
            ]
        )
