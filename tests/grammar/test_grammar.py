from pkgutil import resolve_name
from typing import get_type_hints

import pytest

from ledger.game.plans import ShowPlans
from ledger.grammar.completion import completions
from ledger.grammar.index import FILE
from ledger.grammar.parsing import parse_arguments
from ledger.grammar.requests.scripts import Demo, Serve, Shell
from ledger.readers.words.splitting import words
from tests.support.index import index
from tests.support.reference import verbs
from tests.support.table import Table


def test_every_request_has_a_use_case_or_is_the_command_lines_own():
    requests = {type(parse_arguments(words(verb.examples[0])).request) for _, verb in verbs()}
    for request in requests - {Shell, Demo, Serve} | {ShowPlans}:
        assert get_type_hints(resolve_name(f"ledger.app.use_cases.{request.use_case}"))["request"] is request


def test_the_index_is_what_the_declarations_say():
    assert FILE.read_text(encoding="utf-8") == index(), "Run `make docs`."


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("note --label --json hi", "note --label --json hi"),
        ("note hi --reason -c there", "note hi --reason -c there"),
        ("note -- --json -c x", "note -- --json -c x"),
        ("note -cold --json", "note -cold"),
        ("--json --seed 3 note hi -c test.affray there", "--seed 3 note hi there"),
        ("fight start --campaign=test.affray Den --JSON", "fight start Den"),
        ("hurt orc 1 -ctest.affray", "hurt orc 1"),
    ],
)
def test_the_stored_line_lacks_only_real_campaign_and_json_options(duel, typed, stored):
    duel(typed)
    assert duel.json("log --last 1")["actions"][0]["line"] == stored


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("note -5 hp - or so -- he says --secret", "-5 hp - or so -- he says"),
        ("note -- --secret -x", "--secret -x"),
        ("note --label -a- -b", "-b"),
    ],
)
def test_a_hyphen_in_a_note_is_text(line, text):
    assert Table().resolve(line)[1].command.text == text


def test_a_negative_number_may_be_an_argument_or_a_value():
    table = Table(given="add Brom --class fighter --hp 8\nadd orc --hp 4")
    assert table.resolve("tally brom gp -15 --split")[1].command.amount == -15
    assert table.resolve("attack --manoeuvre-mod -2 brom orc --disarm")[1].command.maneuver_mod == -2
    assert "'--mod' requires an argument" in table.refused("attack brom orc --mod")


@pytest.mark.parametrize(
    ("done", "incomplete", "offered"),
    [
        ("attack --mod -1 brom ", "o", ["orc"]),
        ("hurt orc 1 --by ", "b", ["Brom"]),
        ("tally brom gp -15 ", "--sp", ["--split"]),
        ("rules set ", "weigh", ["weight="]),
    ],
)
def test_completion_finds_its_place_among_options(done, incomplete, offered):
    table = Table(given="add Brom --class fighter --hp 8\nadd orc --hp 4")
    assert completions(done, incomplete, lambda: table.state) == offered
