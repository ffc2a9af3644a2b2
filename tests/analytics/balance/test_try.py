"""`try`, as a GM uses it."""

from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from analytics.balance import cores
from analytics.balance.trying import lineup
from ledger.app.app import App
from ledger.app.no_files import check_no_file
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal

BROM = "add Brom --class fighter --level 1 --hp 4 --armor leather --wield sword"
FIGHT = 'add orc --count 1 "AC 6, HD 1 (4 hp)" --wield spear\nround\nfight end'
NO_DIFFERENCE = "no difference that you would notice"
SAFE = 'safe --rule "when hurt, if is a fighter: no damage"'


@pytest.fixture(autouse=True)
def _one_core(monkeypatch):
    monkeypatch.setattr(cores, "_cores", lambda: 1)


@pytest.fixture
def played(gm):
    gm.play(f"init --rules bx\n{BROM}\n{FIGHT}\n{FIGHT}")
    return gm


def test_it_gives_the_deaths_of_the_whole_run_and_records_nothing(played):
    log = played("log")
    found = played.json(f"try {SAFE} --runs 20 --seed 1")
    deaths = found["party_deaths"]
    assert (found["fights"], found["source"], found["favours"], deaths["verdict"]) == (2, "past", "party", "less")
    assert 0.5 < deaths["today"]["low"] < deaths["today"]["mean"] < deaths["today"]["high"] < 2
    assert deaths["proposed"]["mean"] == 0 < deaths["proposed"]["high"]
    assert deaths["difference"]["mean"] == pytest.approx(-deaths["today"]["mean"])
    assert found == played.json(f"try {SAFE} --runs 20 --seed 1")
    assert played("log") == log


def test_firings_are_counted_by_the_session(played):
    found = played.json('try opener --rule "when round, if round 1; is a fighter: act first" --runs 4')
    (firings,) = found["firings"]
    assert (firings["today"], firings["proposed"]["mean"], firings["for_the_party"]) == (None, 2, 1)


def test_a_rule_that_does_nothing_makes_exactly_no_difference(played):
    line = 'try idle --rule "when attack, if 1 in 2: +0 to hit" --runs 100 --seed 1'
    found = played.json(line)
    assert found["changed"] == 0 < found["firings"][0]["proposed"]["mean"]
    for key in ("party_deaths", "rounds"):
        assert found[key]["today"] == found[key]["proposed"]
        assert (found[key]["difference"], found[key]["verdict"]) == ({"mean": 0, "low": 0, "high": 0}, "unnoticeable")


def test_todays_rules_are_no_change(played):
    assert played("try --set disarm=off --runs 2").count(NO_DIFFERENCE) == 3


def test_a_wide_interval_is_too_few_to_tell(played):
    said = played('try keen --rule "when attack: +1 to hit" --runs 2 --seed 1')
    assert "Party deaths: too few to tell." in said
    assert NO_DIFFERENCE not in said


@pytest.mark.parametrize(
    ("what", "why"),
    [
        ("the-d30", "circumstance"),
        ("parry", "nobody takes its action"),
        ("binding-wounds", "part of binding-wounds"),
        ("a-bigger-die", "occasion"),
        ('rested --rule "when healed: +1 healing"', "rests"),
        ("shove --rule \"when hit: remind 'they are shoved'\"", "for you to rule"),
        ('wary --rule "when check: +1 on surprise"', "Not played: wary"),
        ("--set load=basic", "load=basic"),
    ],
)
def test_what_is_not_played_is_never_no_difference(played, what, why):
    said = played(f"try {what} --runs 12 --seed 1")
    assert "Not played: " in said
    assert why in said
    assert NO_DIFFERENCE not in said


def test_a_rule_in_force_is_tried_by_doing_without(played):
    played(f"rules add {SAFE}")
    for what in ("safe", "saf", "--without safe"):
        found = played.json(f"try {what} --runs 10 --seed 1")
        assert (found["change"], found["favours"], found["firings"][0]["proposed"]) == ("no safe", "foes", None)
        assert found["party_deaths"]["today"]["mean"] == 0


def test_a_file_takes_the_place_of_todays_rules(played):
    played("rules add cleave")
    Path("ours.toml").write_text('extends = "bx-weapons"\n[rules.keen]\nwhen = "attack"\nthen = "+1 to hit"')
    found = played.json("try ours.toml --runs 2")
    assert all(each in found["change"] for each in ("preset=bx-weapons", "keen", "no cleave"))
    assert "takes the place" in found["warnings"][0]
    Path("olde.toml").write_text('extends = "olde"')
    assert "cannot cross" in played.refused("try olde.toml")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("try", "Say what to try"),
        ("try claeve", "cleave"),
        ("try gone.toml", "gone.toml"),
        ("try --without cleave", "none to do without"),
        ('try --rule "when hit: top damage" --set disarm=on', "no name"),
        ("try cleave --runs 10001", "10000"),
    ],
)
def test_refusals(played, line, cause):
    assert cause in played.refused(line).replace(",", "")


def test_a_fight_that_cannot_be_played_is_named(gm):
    gm.play(f"init --rules bx\n{BROM}\nround\nfight end\n{FIGHT}")
    found = gm.json("try cleave --runs 2")
    assert (found["titles"], found["left_out"]) == (["fight 2"], {"fight 1": "The party had no foe."})


def test_a_fight_that_the_rules_refuse_is_left_out_of_both_columns(played, monkeypatch):
    start = lineup.Setup.start

    def refusing(setup, rules, replay):
        if replay == "1 fight 2 3":
            raise Refusal("Too many.", "")
        return start(setup, rules, replay)

    monkeypatch.setattr(lineup.Setup, "start", refusing)
    found = played.json("try cleave --runs 6 --seed 1")
    assert (found["fights"], found["replays"], found["left_out"]) == (1, 6, {"fight 2": "Too many."})


def test_latecomers_are_there_from_the_start(gm):
    gm.play(f"init --rules bx\n{BROM}\nround\n{FIGHT}")
    assert gm.json("try cleave --runs 2")["titles"] == ["fight 1"]


def test_many_fights_are_sampled(gm, monkeypatch):
    monkeypatch.setattr(lineup, "MOST_FIGHTS", 2)
    gm.play("\n".join([f"init --rules bx\n{BROM}", *[FIGHT] * 6]))
    assert gm.json("try cleave --runs 2")["titles"] == ["fight 3", "fight 6"]
    assert "On 2 of your 6 past fights, evenly spaced" in gm("try cleave --runs 2")


def test_with_no_fights_it_takes_the_rooms_or_else_a_sample(gm):
    gm("init --rules bx")
    said = gm("try cleave --runs 2")
    assert (
        "a made-up party (fighter, dwarf, cleric and thief) against 6 orcs, 6 skeletons, 3 wolves and 2 ogres" in said
    )
    gm('plan "guard room" kobold --count 1d2')
    assert gm.json("try cleave --runs 2")["titles"] == ["guard room"]
    gm(BROM)
    assert "the party as it stands in your 1 planned room" in gm("try cleave --runs 2")


def test_dungeons_of_olde_has_a_sample_too(gm):
    gm("init --rules olde")
    assert gm.json('try hard --rule "when hit: +1 damage" --runs 2')["firings"][0]["proposed"]["mean"] > 0


def test_first_figures_come_early_and_an_interruption_leaves_nothing(played):
    titles, done = [], [0]

    @contextmanager
    def watch(title, total):
        titles.append(title)
        if title.startswith("So far"):
            raise KeyboardInterrupt
        yield done.append

    with closing(App(str(played.path), 1, watch)) as app, pytest.raises(KeyboardInterrupt):
        app.do(parse_line(f"try {SAFE} --runs 200").request)
    assert titles[-1].startswith("So far: party deaths -")
    assert done[-1] == 8
    assert not cores._CORES_TAKEN.locked()


def test_a_page_may_name_a_rule_but_not_a_file():
    check_no_file(parse_line("try cleave"))
    for path in ("ours.toml", "/etc/ours", "~"):
        with pytest.raises(Refusal, match="cannot name a file"):
            check_no_file(parse_line(f"try {path}"))


def test_a_fight_whose_main_threat_is_not_played_is_left_out(played):
    played.play("meet dryad --hp 9\nround\nfight end")
    assert played.json(f"try {SAFE} --runs 2 --seed 1")["fights"] == 2
    assert "Left out: fight 3. No figure" in played(f"try {SAFE} --runs 2 --seed 1")
