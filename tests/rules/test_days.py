"""Tests the time of day, food, weariness, travel and flight."""

from pathlib import Path

import pytest

from ledger.game.attack.blows import Attacked
from ledger.game.exploring import WanderersCame
from ledger.game.fleeing import EscapeTried, Fled
from ledger.game.harm import Damaged
from ledger.game.money.hirelings import wages_owed
from ledger.game.travel import DayTravelled, LostChecked
from ledger.queries import situation
from ledger.readers.book import wandering
from ledger.readers.catalogue.entries import built_in
from tests.support.table import Table, of, only

PARTY = """add Brom --class fighter --hp 20 --wield sword --offhand shield
add Mira --class magic-user --hp 9
"""
QUIET = "rules set wandering_every=0\n"


def table(given=""):
    return Table("bx", given=PARTY + given)


def marks(t):
    return [mark.label for mark in t.state.on_stage["2.0"].marks]


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("", "day 1, 6:00"),
        ("wait 18 hours", "day 1, 0:00"),
        ("wait 1 day 1 turn", "day 2, 6:10"),
        ("clock 9:30pm", "day 1, 21:30"),
        ("clock 12am --day 12", "day 12, 0:00"),
        ("wait 3 rounds\nwait until noon", "day 1, 12:00"),
        ("wait until dawn", "day 2, 6:00"),
        ("wait 10 hours\nexplore 2\nrest", "day 1, 16:30, turn 4"),
        ("explore 2\nrest night", "day 1, 14:20"),
        ("explore 2\nwait 18 hours\nexplore", "day 1, 0:30, turn 2"),
    ],
)
def test_the_clock(given, shown):
    assert situation.clock(table(QUIET + given).state) == shown


@pytest.mark.parametrize("time", ["25:00", "13pm", "9:75", "teatime"])
def test_a_time_that_is_none_is_refused(time):
    assert "not a time of day" in table().refused(f"clock {time}")


def test_setting_the_clock_burns_and_eats_nothing():
    t = table("give brom 2 rations\nlight brom torch\nclock noon --day 5")
    assert (t["Brom"]["items"], situation.light(t.state)) == ({"ration": 2}, "torch 6 turns")


@pytest.mark.parametrize(
    "days", ["rest 2 days", "wait 2 days", "travel 2 days --road -d wandering=6,6", "rest night\n" * 6]
)
def test_however_days_pass_food_is_eaten_and_spells_come_back(days):
    t = table(f"give brom 7 rations\ncast mira read magic\n{days}")
    assert (t["Brom"]["items"], t.state.on_stage["3.0"].slots_spent) == ({"ration": 5}, ())


def test_going_hungry_must_be_forced():
    t = table("give brom 2 rations")
    assert "no ration left" in t.refused("wait 3 days")
    t.do("wait 90000 days --force")
    assert t["Brom"]["items"] == {"ration": 0}


def test_a_skipped_rest_costs_one_to_hit_and_damage_until_it_is_taken():
    t = table(f"{QUIET}explore 5")
    assert marks(t) == []
    t.do("explore")
    t.do("meet orc --hp 9")
    blow = t.do("attack brom orc 15 4")
    assert (only(Attacked, blow).ruling.total, only(Damaged, blow).amount) == (14, 3)
    t.do("rest")
    assert marks(t) == []


@pytest.mark.parametrize(
    ("options", "miles"),
    [("", 24), ("--terrain woods", 16), ("--terrain swamp --speed 60", 6), ("--road", 36), ("--road --hurry", 54)],
)
def test_miles_in_a_day(options, miles):
    assert only(DayTravelled, table().do(f"travel --guided -d wandering=6 {options}")).miles == miles


def test_a_journey_goes_on_when_lost_and_stops_for_an_encounter():
    t = table()
    events = t.do('travel 5 days --terrain hills -d lost=2,3 -d wandering=3,2 --table "level 1" -d encounter=6')
    assert [each.ruling.passed for each in of(LostChecked, events)] == [True, False]
    assert "goblin" in only(WanderersCame, events).row and situation.clock(t.state) == "day 3, 6:00"
    assert "3 days still to go" in t.notes[0]


@pytest.mark.parametrize("before", ["6 days -d wandering=6,6,6,6,6,6", "1 day --hurry -d wandering=6"])
def test_going_on_when_a_day_of_rest_is_due(before):
    t, go_on = table(f"travel --road {before}"), "travel --road -d wandering=6"
    lines = ("wait 1 turn", go_on, "rest night", "rest 1 day", go_on)
    assert [marks((t.do(line), t)[1]) for line in lines] == [[], ["footsore"], ["footsore"], [], []]


def test_each_built_in_wandering_row_that_names_a_monster_can_be_met():
    state = table().state
    tables = [wandering.table(state, entry) for entry in built_in("wandering")]
    assert [(each.dice, len(each.rows)) for each in tables] == [("1d20", 20)] * 6
    assert [
        row for each in tables for row in each.rows.values() if "Type: meet" not in row and "adventurers" not in row
    ] == []


def test_fleeing_a_fight_gives_free_blows_and_keeps_the_light():
    t = table("light brom torch\nmeet goblin --hp 4\nround 1 2")
    events = t.do("flee 8 3")
    assert (only(Attacked, events).ruling.passed, t["Brom"]["hp"], only(Fled, events).outcome) == (True, 17, "escaped")
    assert not t.state.fight.open and t.state.spoils.xp == 0 and situation.light(t.state) == "torch 6 turns"
    assert [one.name for one in t.state.on_stage.values()] == ["Brom", "Mira"]


@pytest.mark.parametrize(
    ("options", "outcome"),
    [
        ("", "pursued"),
        ("--speed 150", "escaped"),
        ("--bait 3", "escaped"),
        ("--bait 4", "pursued"),
        ("--terrain clear 70", "escaped"),
        ("--terrain clear 71", "pursued"),
        ("--terrain forest 95", "escaped"),
        ("--terrain clear --foes-speed 240 46 50", "caught"),
        ("--terrain clear --foes-speed 240 46 51", "pursued"),
    ],
)
def test_evasion_and_pursuit(options, outcome):
    t = table("meet orcs --count 2 --hp 4")
    assert only(Fled, t.do(f"flee {options}")).outcome == outcome
    assert len(t.state.on_stage) == (4 if outcome == "caught" else 2)


def test_surprise_settles_evasion_without_a_roll():
    for faces, outcome in (("6 1", "escaped"), ("1 6", "pursued")):
        events = table(f"meet orc --hp 4\nsurprise {faces}").do("flee --terrain clear")
        assert only(Fled, events).outcome == outcome and not of(EscapeTried, events)


@pytest.mark.parametrize(("carry", "on_stage"), [("", 1), ("--carry mira", 2)])
def test_the_fallen_are_left_unless_they_are_carried(carry, on_stage):
    t = table(f"meet orc --hp 4\nround 1 2\nhurt mira 99\nflee --blows none {carry}")
    assert len(t.state.on_stage) == on_stage


def test_there_must_be_someone_to_flee_from():
    assert "No foe" in table().refused("flee")


def test_the_recap_tells_of_a_flight_and_of_its_free_blows(gm):
    gm.play(f"init --rules bx\n{PARTY}meet orc --hp 4\nround 1 2\nflee 19 5")
    gm("report -o r.md")
    recap = Path("r.md").read_text(encoding="utf-8")
    assert "the party had fled" in recap and "| Brom | 20 | 15 | 15 |" in recap


def test_a_foe_may_check_morale_in_the_action_that_sends_it_off(gm):
    gm.play(f'init --rules bx\n{PARTY}rules add shaky --rule "when fight end: check morale"\nmeet orc\nround 1 2')
    assert "orc: morale holds" in gm("fight end -d morale=1,1")


@pytest.mark.parametrize(
    ("given", "miles"),
    [
        ("", 24),
        ("rules set load=basic\ngive brom plate\nwear brom plate", 12),
        ("rules set load=basic\ngive mira 400 sp", 18),
        ("rules set load=basic tables.adventuring.load.laden_from=500\ngive mira 400 sp", 24),
        ("rules set load=detailed\ngive mira 801 cp", 6),
    ],
)
def test_the_party_travels_at_the_rate_of_its_slowest(given, miles):
    assert only(DayTravelled, table(given).do("travel 1 day -d lost=6 -d wandering=6")).miles == miles


def test_one_who_cannot_move_holds_up_the_party():
    assert "Mira carries too much" in table("rules set load=basic\ngive mira 1601 gp").refused("travel 1 day")


def test_a_night_in_town_uses_no_ration():
    t = table("give party 2 rations\ngive party 5 gp\nwait until 23:00\nrest night --town")
    assert [one.items["ration"] for one in t.state.on_stage.values()] == [2, 2]


@pytest.mark.parametrize(
    ("given", "days"),
    [("clock 23:00\nwait 8 hours", 2), ("clock 6:00 --day 40\nwait 1 day", 2), ("wait 3 days\nclock 9:00 --day 1", 4)],
)
def test_wages_fall_due_at_dawn_whatever_the_clock_is_set_to(given, days):
    t = table("add Odo --employer brom --wage 1 --hp 4\n" + given)
    assert wages_owed(t.state, t.state.on_stage["4.0"]) == days * 100


def test_the_dead_are_owed_their_wages_up_to_their_last_day():
    t = table("give brom 9 gp\nadd Odo --employer brom --wage 1 --hp 4\nwait 2 days\nhurt odo 20\nwait 5 days")
    assert "a dead one" in t.refused("pay brom wages")
    t.do("pay brom wages --to odo")
    assert (t["Brom"]["money_gp"], t["Odo"]["money_gp"]) == (6, 3)


def test_all_who_would_run_out_of_food_are_named_with_the_day():
    t = table("give party 2 rations")
    assert "On day 4 there would be no ration left for Brom and Mira" in t.refused("wait 5 days")


def test_a_dawn_in_a_fight_uses_a_ration_and_never_stops_the_round():
    t = table("give party 1 ration\ngive mira -1 ration\nadd orc --hp 4\nwait until 5:50")
    t.do(f"wait {t.state.rounds_left_in_turn - 2} rounds")
    for rations, marks in ((1, []), (0, ["hungry"]), (0, ["hungry"])):
        t.do("round 1 2")
        assert (t["Brom"]["items"], t["Mira"]["conditions"]) == ({"ration": rations}, marks)


@pytest.mark.parametrize("days", ["wait 3 days", "rest 3 days"])
@pytest.mark.parametrize("meal", ["give brom 1 ration\nwait 1 day", "give party 5 gp\nrest 1 day --town"])
def test_days_gone_hungry_are_counted_until_a_meal(days, meal):
    t = table("give brom 1 ration")
    assert "On day 3 there would be no ration left for Brom" in t.refused(days)
    for count in (2, 5):
        t.do(f"{days} --force")
        assert [(mark.label, mark.count) for mark in t.state.on_stage["2.0"].marks] == [("hungry", count)]
    for line in meal.splitlines():
        t.do(line)
    assert t["Brom"]["conditions"] == []
