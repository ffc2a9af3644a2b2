"""Tests the shell, through a real pseudo-terminal and through a pipe."""

import json
import os
import sys
import time
from contextlib import suppress

import pexpect
import pyte
import pytest

from tests.support.gm import AFFRAY, ROOT

CAST = """
add Sly --class thief --level 3 --hp 9 --wield "short sword" --dice table
set orc max_hp=30 hp=30
round 5 2
"""


class Terminal:
    """The program on a pseudo-terminal, and a screen tall enough that nothing scrolls away."""

    def __init__(self, gm, *arguments, **environment):
        if sys.platform == "win32":
            pytest.skip("Windows has no POSIX pseudo-terminal")
        environment = os.environ | {"TERM": "xterm", "PYTHONPATH": str(ROOT), "NO_COLOR": ""} | environment
        command = [*AFFRAY[1:], "-c", str(gm.path), "--seed", "1", *arguments]
        self.child = pexpect.spawn(AFFRAY[0], command, env=environment, encoding="utf-8", dimensions=(60, 100))
        self.screen = pyte.Screen(100, 60)
        self.screen.write_process_input = self.child.send
        self.stream = pyte.Stream(self.screen)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, self.text
            with suppress(pexpect.TIMEOUT):
                self.stream.feed(self.child.read_nonblocking(65536, 0.2))

    def sees(self, text):
        self.until(lambda: text in self.text)

    def types(self, keys, then, prompt=">"):
        """Type the keys, and wait for the result and for the next prompt."""
        self.child.send(keys)
        self.until(lambda: then in self.text and self.screen.display[self.screen.cursor.y].strip() == prompt)


@pytest.fixture
def shell(duel):
    duel.play(CAST)
    terminal = Terminal(duel, "shell")
    terminal.sees("Round 1 | day 1, 6:00 | Yet to act: Brom, Sly, orc")
    yield terminal
    terminal.child.close(force=True)


def test_it_opens_where_play_stopped_and_an_attack_takes_16_keystrokes_or_fewer(shell, duel):
    assert "Fight 1, round 1, initiative: party rolled 5, foes 2" in shell.text and "Last action:\n#6 " in shell.text
    keys = "a brom o 17 6\r"
    assert len(keys) <= 16
    shell.types(keys, "hp 30 → 24")
    shell.sees("Round 1 | day 1, 6:00 | BLEEDING: orc | Yet to act: Sly, orc")
    shell.types("\x1b[A\r", "hp 24 → 18")
    shell.child.send("quit\r")
    shell.child.expect(pexpect.EOF)
    assert duel.status("orc")["bleeding"] == 2


def test_it_asks_for_a_players_dice_and_offers_the_choice_with_its_odds(shell, duel):
    shell.types("a sly orc\r", "", prompt="Sly: hit 1d20?")
    shell.types("21\r", "A d20 has no face 21", prompt="Sly: hit 1d20?")
    shell.types("15\r", "Sly hits orc", prompt="Hit. Damage 1d6, or disarm 25%?")
    with duel.open().writing():
        """No lock is held while the question is open."""
    shell.types("d 19\r", "DISARMED")
    (action,) = duel.json("log --last 1")["actions"]
    assert (action["action"], action["line"]) == (7, "a sly orc … 15 … d 19")
    assert duel.json("audit")["differences"] == []


def test_the_next_command_declines_an_offer(shell, duel):
    shell.types("a brom orc 18\r", "", prompt="Hit. Damage 1d6, or disarm 25%?")
    shell.types("note onward\r", "#8 Note: onward")
    assert duel.status("orc")["hp"] < 30


def test_neither_an_error_nor_ctrl_c_ends_it_or_records_half(shell, duel):
    before = duel.path.read_bytes()
    shell.types("a brom nobody\r", 'Nobody here is called "nobody"')
    shell.types("attack --nonsense\r", "No such option")
    shell.types("a sly orc 15\r", "", prompt="Hit. Damage 1d6, or disarm 25%?")
    shell.types("\x03", "Cancelled: nothing was recorded")
    assert duel.path.read_bytes() == before
    shell.types("note still here\r", "#7 Note: still here")


def test_tab_completes_commands_combatants_options_and_weapons(shell):
    shell.types("wie\tbr\tmorn\t--off\tlant\t\r", "Brom now wields morning star 1d6, lantern")


def test_an_action_from_another_terminal_is_noticed(shell, duel):
    duel("hurt orc 29")
    shell.sees("New from another terminal")
    shell.types("a brom orc 18 1\r", "hp 1 → 0")
    assert "Meanwhile, in another terminal:\n#7 orc: 29 damage" in shell.text


def test_an_amendment_is_recorded_on_a_yes(shell, duel):
    shell.types("a brom orc 18 1\r", "hp 30 → 29")
    shell.types("amend 7 -d damage=3\r", "hp 30 → 27", prompt="Record this? [y/N]")
    assert duel.status("orc")["hp"] == 29
    shell.types("y\r", "Amended #7")
    assert duel.status("orc")["hp"] == 27


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_follows_no_color(duel, no_color, coloured):
    assert ("\x1b[" in Terminal(duel, "status", NO_COLOR=no_color).child.read()) == coloured


def test_piped_input_goes_on_after_an_error_and_never_prompts(duel):
    duel.play(CAST)
    result = duel.call(
        "--json shell", b"\xef\xbb\xbfhurt orc 1\r\nattack sly orc\r\n# no matter\r\ns orc\r\nquit\r\nhurt orc 9"
    )
    assert [json.loads(line).get("hp") for line in result.out.splitlines()] == [None, 29]
    assert (result.status, "Sly's hit roll" in result.err) == (1, True)
