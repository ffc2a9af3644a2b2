import json
import os
import subprocess

import pytest

from ledger.grammar.index import ENTRIES
from ledger.grammar.parsing import parse_arguments
from ledger.readers.words.splitting import words
from tests.support.gm import AFFRAY, ROOT
from tests.support.reference import verbs
from tests.support.secrets import SECRETS


def test_a_result_shows_its_sum_and_brackets_the_tools_dice(duel):
    duel.play("set brom str=13\nwield brom mace\nset orc hp=9 morale=7\nadd rat --hp 1\nround 5 2")
    assert duel("--seed 2 attack brom orc 15 6 _ 3").splitlines() == [
        "#9 Brom hits orc (mace): 15+1 STR = 16, needs 13",
        "    6+1 STR = 7 damage, hp 9 → 2",
        "    KNOCKED OUT 3 turns: orc's save [4], needs 12",
        "    Morale due: foes.  Yet to act: rat",
    ]


def test_a_miss_takes_one_line(duel):
    duel("fight start")
    assert duel("attack brom orc 3") == "#5 Brom misses orc (sword): 3, needs 13\n"


def test_status_fits_80_by_24_with_eight_characters_and_a_dozen_monsters(gm):
    party = "".join(
        f'add "{letter}lexandrina of the Marches" --class elf --hp 100 --wield pike\n' for letter in "ABCDEFGH"
    )
    gm.play(f"init\n{party}add hobgoblin --count 12 --wield sword --offhand shield\nround\ndrop h1")
    gm(["mark", "party", "cursed by the witch of the long and winding wood", "--lasts", "9 turns"])
    lines = gm("status").splitlines()
    assert len(lines) <= 23 and max(map(len, lines)) <= 80
    assert all(f"hobgoblin{number} " in "".join(lines) for number in range(1, 13))


@pytest.mark.parametrize("json_", ["", "--json"])
def test_players_are_shown_nothing_secret_and_no_foes_figures(duel, json_):
    duel.play(SECRETS)
    queries = ["log", "log --all", "status", "status --at 13", "status troll --at 13", "status troll"]
    queries += [f"explain {action}" for action in range(1, 18)]
    shown = "".join(duel.call(f"{query} --players {json_}").out for query in queries)
    assert "something hits Brom" in shown and "Brom hits troll" in shown
    for secret in [
        "Zzyzx",
        "zzyzx",
        "xyzzy",
        "plugh",
        "Plover",
        "cabal",
        "halberd",
        "77",
        "88",
        "85",
        "66",
        "-7",
        "-8",
        "needs",
    ]:
        assert secret not in shown


def test_players_cannot_find_a_secret_by_asking_for_it(duel):
    duel("add Zzyzx --secret")
    for query in ("status zzy", "odds brom zzy", "log --who zzy"):
        assert "Zzyzx" not in duel.refused(f"{query} --players")
    assert duel.json("odds brom orc --players")["hit"] is None
    duel("set zzyzx secret=no")
    assert "Zzyzx" in duel("status --players")


@pytest.mark.parametrize("name", ["[red]x", "[/]", "\x1b[2Jx", "a\u202eb", "{0}%s"])
def test_a_name_prints_as_plain_text(duel, name):
    shown = duel(["add", name, "--hp", "9"]) + duel(["attack", name, "brom", "2"]) + duel("status")
    shown += duel("stats --per combatant") + duel("explain 5") + duel.refused(["add", name])
    assert "\x1b" not in shown and "\u202e" not in shown
    assert shown.count(ascii(name)[1:-1]) >= 6
    assert duel.status(name)["name"] == name


def test_json_is_one_line_whatever_a_note_holds(duel):
    (line,) = duel(["--json", "note", "a\u2028b\nc"]).splitlines()
    assert json.loads(line)["events"][-1]["text"] == "a\u2028b\nc"


def test_a_console_that_is_not_utf_8_gets_plain_signs(duel):
    environment = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        [*AFFRAY, "-c", duel.path, "hurt", "orc", "1"], capture_output=True, env=environment, check=True
    )
    assert b"hp 8 -> 7" in done.stdout


def test_help_groups_the_commands_each_with_an_example(gm):
    page = gm("--help")
    assert all(
        f"\n{section}:\n" in page for section in ("Setup", "Fighting", "Magic", "Exploring", "Disputes", "Afterwards")
    )
    assert all(entry.example in page for entry in ENTRIES.values())
    assert max(map(len, page.splitlines())) <= 80


@pytest.mark.parametrize("name", dict(verbs()))
def test_each_command_has_examples_that_parse(gm, name):
    examples = [line.strip() for line in gm(f"{name} --help").split("Examples:\n")[1].splitlines()]
    assert {parse_arguments(words(line)[1:]).name for line in examples} == {name.split()[-1]}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("att", ["attack"]),
        ("attack b", ["Brom"]),
        ("attack brom orc --dis", ["--disarm"]),
        ("wield brom two", ["two-handed-sword"]),
    ],
)
def test_the_system_shell_completes_one_shot_commands(duel, typed, offered):
    asked = {
        "_AFFRAY_COMPLETE": "bash_complete",
        "COMP_WORDS": f"affray {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    done = subprocess.run(AFFRAY, capture_output=True, text=True, env=os.environ | asked | {"PYTHONPATH": str(ROOT)})
    assert done.stdout.split() == [f"plain,{word}" for word in offered]


def test_set_tells_the_ac_with_the_gear_that_it_leaves_in_hand(duel):
    assert "now AC 3" in duel("set brom ac=3 offhand=shield")
    assert "now AC 2" in duel("set brom aac=17 offhand=none")


@pytest.mark.parametrize(("options", "noted"), [("--maneuver-mod 3", True), ("--maneuver-mod 3 --disarm", False)])
def test_an_option_for_a_manoeuvre_that_is_not_tried_gets_a_note(duel, options, noted):
    assert ("count only for a disarm" in duel.call(f"attack brom orc 2 {options}").err) == noted


def test_a_fire_burns_on_after_whoever_lit_it_is_gone(duel):
    duel.play("mark brom burning --each-round 1d2 --by orc\nround\nhurt orc 9\nfight end")
    assert "damage from burning" in duel("round")
    assert all(duel(f"{query}{audience}") for query in ("log", "explain 8") for audience in ("", " --players"))


def test_the_gm_is_told_of_what_would_otherwise_pass_unnoticed(duel):
    duel.play("add rat --xp 5\nset orc xp=0\nround")
    assert "--helpless" in duel.call('mark rat "held fast"').err
    duel("mark rat sleepy")
    assert not duel.call("mark rat sleepy --helpless").err
    duel("leave orc --as prisoner")
    assert "worth 5 XP\n    That counts no XP for orc." in duel("fight end")
    assert "the rat lay helpless, and the orc was a prisoner" in duel("report")


def test_a_prisoner_whose_name_is_taken_is_kept(duel):
    duel.play("hurt orc 3\nleave orc --as prisoner")
    assert "orc: now called captive orc" in duel("add orc --hp 2")
    duel.play("leave orc --as prisoner\nadd orc --hp 1")
    assert [duel.status(name)["hp"] for name in ("captive orc", "captive 2 orc", "orc")] == [5, 2, 1]
