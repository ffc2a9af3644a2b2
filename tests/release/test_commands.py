"""The release's commands and flags, as its `--help` listed them. See pins.py: they are never recorded again.

In commands.json a flag that takes a value ends in `=`, and then come its choices if it has any.
"""

import re

import pytest

from tests.release.pins import HERE, read
from tests.support.gm import call

PINNED = read(HERE / "commands.json")


def help_for(*words):
    """Return a command's help. The words are parsed first, so an unknown one fails, and nothing is carried out."""
    result = call([*words, "--help"])
    assert result.status == 0 and result.out.startswith("Usage:"), f"{words}: {result.err}"
    return result.out


@pytest.mark.parametrize("command", PINNED["commands"])
def test_a_command_takes_the_flags_that_it_took(command):
    words = command.split()
    listed = set(re.findall(r"[\w-]+", help_for(*words)))
    for flag in f"{PINNED['everywhere']} {PINNED['commands'][command]}".split():
        name, valued, choices = flag.partition("=")
        help_for(*words, *([name] if not valued else [f"{name}=1"] if name.startswith("--") else [name, "1"]))
        assert set(re.findall(r"[\w-]+", choices)) <= listed, flag


def test_the_short_forms_stand_for_the_same_commands():
    for short, command in PINNED["short forms"].items():
        # The first line may give the name as it was typed.
        assert help_for(short).splitlines()[1:] == help_for(command).splitlines()[1:]


def test_the_version_is_the_last_word():
    assert re.fullmatch(r"affray \d+\.\d+\S*\n", call(["--version"]).out)


def test_a_campaign_is_found_by_flag_then_variable_then_folder(monkeypatch):
    assert call(["init", "First"]).status == 0
    assert '"First"' in call(["status", "--json"]).out
    assert call(["init", "Second", "--campaign", "second.affray"]).status == 0
    monkeypatch.setenv("AFFRAY_CAMPAIGN", "second.affray")
    assert '"Second"' in call(["status", "--json"]).out
    assert '"First"' in call(["status", "--json", "-c", "campaign.affray"]).out
