"""A program written against the release's Python API, on made-up campaigns. It passed there, and is never adapted."""

from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path

import pytest

import affray
from affray import Campaign, Combatant, Event, Refusal, Result, State
from tests.release.pins import HERE, holds

BROM = {
    "name": "Brom",
    "side": "party",
    "hp": 8,
    "max_hp": 8,
    "ac": 8,
    "state": "up",
    "bleeding": 0,
    "conditions": ["blessed"],
    "main": "sword",
    "offhand": "shield",
    "tallies": {"gp": 5},
    "ap": None,
}


def has(thing, **attributes):
    return {name: getattr(thing, name) for name in attributes} == attributes


@pytest.fixture
def campaign():
    with affray.create(path="caves.affray", name="Caves", rules="bx", seed=1) as campaign:
        campaign.do(line="add Brom --class fighter --hp 8 --wield sword --offhand shield")
        campaign.do("add orc --hp 7 --ac 6")
        campaign.do("mark brom blessed")
        campaign.do("tally brom gp 5")
        campaign.do("note the orc is a prince --secret")
        campaign.do("round 5 2")
        yield campaign


def test_the_exported_names():
    names = {"Campaign", "Combatant", "Event", "Refusal", "Result", "State", "__version__", "create", "open"}
    assert names <= set(affray.__all__) and all(hasattr(affray, name) for name in names)
    assert isinstance(affray.__version__, str)


def test_results(campaign):
    result = campaign.do("attack brom orc 17 4")
    assert isinstance(campaign, Campaign) and isinstance(result, Result)
    assert has(result, action=8, ok=True, notes=[]) and "Brom" in result.text
    assert type(result.data) is dict and result.data["events"][-1]["amount"] == 4
    assert isinstance(campaign.do("attack brom orc 2 4").notes[0], str)
    assert has(campaign.do("status"), action=None, ok=True)
    assert campaign.do("explain 8").action == 8
    assert campaign.do("verify --receipt 3-00000-00000-00000-00000").ok is False


def test_state(campaign):
    state = campaign.state()
    assert isinstance(state, State) and isinstance(state.combatants["Brom"], Combatant)
    assert has(state, campaign="Caves", session=1, fight=1, round=1, order=[["Brom"], ["orc"]])
    assert list(state.combatants) == ["Brom", "orc"] and has(state.combatants["Brom"], **BROM)
    assert has(campaign.state(players=False).combatants["orc"], hp=7, max_hp=7, ac=6)
    assert has(campaign.state(players=True).combatants["orc"], name="orc", hp=None, max_hp=None, ac=None)
    assert holds(asdict(state), {"combatants": {"Brom": BROM}}) and state == campaign.state()


def test_events(campaign):
    first = next(campaign.events())
    assert isinstance(first, Event) and has(first, action=1, type="Declared", secret=False)
    assert datetime.fromisoformat(first.played).tzinfo
    (noted,) = (event for event in campaign.events() if event.type == "Noted")
    assert has(noted, action=6, secret=True) and holds(noted.data, {"type": "Noted", "text": "the orc is a prince"})


def test_a_connection_is_the_callers_and_stays_as_things_stood(campaign):
    campaign.do("attack brom orc 17 4")
    with campaign.connect() as db:
        campaign.do("attack brom orc 17 1")
        campaign.close()
        assert db.execute("SELECT weapon, sum(amount) FROM damage GROUP BY weapon").fetchall() == [("sword", 4)]


@pytest.mark.parametrize("line", ["attack brom dragon", "no-such-command", "init", "run evening.txt", "shell"])
def test_a_refusal_records_nothing(campaign, line):
    before = list(campaign.events())
    with pytest.raises(Refusal) as caught:
        campaign.do(line)
    assert caught.value.cause in str(caught.value) and isinstance(caught.value.hint, str)
    assert list(campaign.events()) == before


def test_it_neither_overwrites_nor_opens_what_is_not_there(campaign):
    with pytest.raises(Refusal):
        affray.create("caves.affray")
    with pytest.raises(Refusal):
        affray.open("missing.affray")


def test_seeds_and_a_second_writer(campaign):
    assert campaign.do("roll d1000").data["total"] == 182
    with affray.open(path=Path("caves.affray"), seed=2) as other:
        assert other.do("roll d1000").data["total"] == 417
        other.do("hurt orc 1")
    assert campaign.state().combatants["orc"].hp == 6


def test_defaults_and_a_rules_file():
    with affray.create(Path("plain.affray")) as plain:
        assert has(plain.state(), campaign="Campaign", session=None, fight=None, round=0, order=[], combatants={})
        assert plain.do("rules show").data["preset"] == "house"
    with affray.create("ours.affray", "Ours", rules=HERE / "files" / "house-rules.toml") as ours:
        assert ours.do("rules show").data["settings"]["breakage_scale"] == 50


def test_a_program_can_make_the_values_itself_as_its_own_tests_would():
    brom = Combatant(**BROM)
    assert replace(brom, hp=1).hp == 1
    assert State(campaign="C", session=None, fight=None, round=0, order=[], combatants={"Brom": brom}).round == 0
    assert Result(text="", data={"action": 3}, notes=[], ok=True).action == 3
    assert Event(action=1, played="", secret=False, type="Noted", data={}).type == "Noted"
    assert has(Refusal(cause="No.", hint="Try."), cause="No.", hint="Try.") and Refusal("No.").hint == ""
    assert has(Refusal("No.", "Try.").at(place="line 3"), cause="line 3: No.", hint="Try.")
