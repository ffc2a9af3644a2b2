"""Plays random campaigns like a GM, then looks at each in every way. Nothing may crash or offer a malformed line.

game.py        one campaign: sends lines, keeps the script, and gathers faults
playing.py     what the GM does: sessions, fights, spells, corrections
grammar.py     a random line for any command, from its declared parameters
values.py      what to type for each parameter
looking.py     every query and report, for both audiences and every action
browsing.py    every page, following links and sending forms; pages.py reads the HTML
seating.py     the phones: seats, proposals and their questions
offers.py      tries the lines that pages, hints and notes offer
refusals.py    tells a refusal from a crash that was put politely
coverage.py    what has to be played, and what has been
invariants.py  what must hold after each step, around each amendment and at the end. Add yours there.

inline_jobs.py and quick_figures.py keep the long work short, and in this process.
"""

import os

from ledger.core import presets
from ledger.model import limits
from tests.random_play import browsing, invariants, looking, playing
from tests.random_play.coverage import PRESETS, Coverage, deal_the_book
from tests.random_play.game import new_game
from tests.support.warehouses import loading_once

SERIES = int(os.environ.get("AFFRAY_SERIES", "0"))
"""Set it to play other games than the usual ones."""


def test_a_series_of_games_plays_everything_with_no_fault(tmp_path, monkeypatch):
    # A whole campaign is played in less than the minute over which a seat's sends are counted.
    monkeypatch.setattr(limits, "SEAT_SENDS", 10_000)
    monkeypatch.setattr(limits, "SEAT_REQUESTS", 50)
    coverage, shares = Coverage(), deal_the_book(SERIES)
    for number, preset in enumerate(PRESETS):
        with new_game(tmp_path / preset, preset, 100 * SERIES + number, coverage) as game:
            playing.play_a_campaign(game, shares[preset])
            with loading_once():
                looking.look_at_everything(game)
                browsing.browse_everything(game, shares[preset])
            invariants.check(game, invariants.AT_THE_END)
    with new_game(tmp_path / "last", presets.DEFAULT, 100 * SERIES + len(PRESETS), coverage) as game:
        playing.play_what_takes_luck(game)
    assert coverage.missing() == []
