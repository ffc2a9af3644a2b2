"""Random play notices each kind of fault that is planted for it, and says how to reproduce it."""

from pathlib import Path

import click
import pytest

from ledger.app.screen import danger
from ledger.app.use_cases import explain
from ledger.declaring.commands import Declaration
from ledger.grammar.syntax import Syntax
from tests.random_play import browsing, grammar, invariants, looking, playing
from tests.random_play.coverage import Coverage
from tests.random_play.game import SCRIPT, new_game, write_script
from tests.support.gm import GM


def fault_of(play):
    """Return the fault report of a game that gets a party, and is then played by `play`."""
    with pytest.raises(pytest.fail.Exception) as failure, new_game(Path("game"), "house", 7, Coverage()) as game:
        game.must("init")
        game.must("add", "Old Tom", "--class", "fighter")
        play(game)
    return str(failure.value)


def crash(*_):
    raise KeyError("planted")


def test_a_crash_in_a_look_is_reported_with_the_seed_and_the_script(monkeypatch):
    monkeypatch.setattr(explain, "explain", crash)
    report = fault_of(lambda game: looking.explain(game, [2]))
    assert "Seed 7, under house. Fault in: explain 2" in report
    assert "KeyError: 'planted'" in report
    assert '    add "Old Tom" --class fighter' in report


def test_a_crash_that_is_told_as_a_damaged_file_is_a_fault(monkeypatch):
    def play(game):
        monkeypatch.setattr("ledger.game.domain.secrets_after", crash)
        game.do("note", "hello")

    assert "A sound campaign was called faulty" in fault_of(play)


def test_a_malformed_line_on_a_page_is_a_fault(monkeypatch):
    monkeypatch.setattr(danger, "line_of", " ".join)
    report = fault_of(lambda game: browsing.browse(game, ["/prep/entry?section=monsters&name=giant+rat"], routes=()))
    assert "the offered job: simulate --meet giant rat" in report
    assert "refused for its form" in report


def test_a_malformed_line_in_a_hint_is_a_fault(monkeypatch):
    monkeypatch.setattr("ledger.game.hands.losing.quoted", str)
    assert "Old Tom is not one word in: status Old Tom" in fault_of(lambda game: game.do("drop", "Old Tom"))


def test_a_broken_invariant_is_a_fault(monkeypatch):
    monkeypatch.setattr(invariants, "AFTER_EACH_STEP", [crash])
    assert "Fault in: the invariant crash" in fault_of(lambda game: None)


def test_a_new_command_has_to_be_played_and_its_parameters_given_values(monkeypatch):
    syntax = Syntax(
        "juggle", crash, Declaration("juggle", ()), ["juggle 3"], params=[click.Argument(["balls"], required=True)]
    )
    monkeypatch.setitem(grammar.COMMANDS, "juggle", syntax)
    assert ("command", "juggle") in Coverage().missing()
    assert 'Say what to type for "juggle balls"' in fault_of(lambda game: grammar.random_words(game, "juggle"))


def test_the_script_plays_the_same_game_again_in_the_shell():
    with new_game(Path("game"), "house", 7, Coverage()) as game:
        playing.set_up(game)
        playing.meet(game, ["ghoul", "giant rat"])
        playing.fight_on(game)
        playing.correct(game)
        write_script(game.script)
        again = GM("again.affray")
        again(game.script[0])
        assert again.call("--seed 7 shell", Path(SCRIPT).read_bytes()).status == 0
        campaign = again.open()
        assert invariants.differences(campaign.state(), game.state) == {}
        campaign.close()
