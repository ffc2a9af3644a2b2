"""`try`, as a GM uses it."""

import re
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from analytics.balance import cores
from analytics.balance.trying import lineup
from analytics.balance.trying.findings import Findings
from analytics.balance.trying.proposal import Proposal
from analytics.balance.trying.tallies import ALL_DOWN, DEATHS, HP_LOST, WINS, Tally
from ledger.app.app import App
from ledger.app.no_files import check_no_file
from ledger.grammar.parsing import parse_line
from ledger.kernel.progress import unwatched
from ledger.kernel.refusal import Refusal
from ledger.readers.rules import library
from tests.support.table import Table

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
    assert played("try --set disarm=off --runs 2").count(NO_DIFFERENCE) == 4


def test_a_wide_interval_is_too_few_to_tell(played):
    said = played('try keen --rule "when attack: +9 to hit" --runs 2 --seed 1')
    assert "Party deaths: too few replays to tell." in said
    assert "`--runs 1000`" in said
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


def test_when_no_replay_differs_it_says_so_and_how_rare_a_difference_could_be(played):
    line = 'try nil --rule "when attack: +0 to hit" --runs 5 --seed 1'
    said, found = " ".join(played(line).split()), played.json(line)
    assert (found["favours"], found["party_deaths"]["verdict"]) == ("same", "same")
    assert said.count("no difference in any replay") == 4
    assert "No replay differed" in said
    assert "in at most 27.8% of them" in said
    assert "too few" not in said


def test_a_party_that_is_all_down_counts_though_nobody_dies(gm):
    gm.play(f'init --rules bx\n{BROM}\nplan lair "carcass crawler" --count 2')
    found = gm.json("try cleave --runs 2 --seed 1")
    assert found["all_down"]["today"]["mean"] == 1
    assert found["party_deaths"]["today"]["mean"] == 0


def test_being_all_down_counts_towards_whom_a_rule_favours():
    tally = Tally(pairs=100, changed=50)
    for run in range(100):
        tally.count(ALL_DOWN, run % 2, 0)
        for measure in (DEATHS, WINS, HP_LOST):
            tally.count(measure, 0, 0)
    state = Table("bx", given=BROM).state
    proposal = Proposal(state.rules, library.adopted("cleave", state.rules))
    assert Findings(proposal, lineup.Lineup("past", [lineup.Setup("a", state)], 1, {}), [tally]).favours == "party"


def test_the_verdicts_come_first(played):
    lines = played(f"try {SAFE} --runs 20 --seed 1").splitlines()
    assert lines[1:4] == ["Whom it favours: the party.", "Party deaths: fewer.", "The whole party down: less often."]


def test_whom_a_rule_applies_to_stands_with_the_rule_that_it_is_true_of(played):
    played('rules add keen --rule "when attack, if is in the party: +1 to hit"')
    said = " ".join(played('try keen --rule "when attack, if is not in the party: +1 to hit" --runs 4').split())
    assert "It would apply only to foes. Today it fires" in said
    assert "It applies only to members of the party." in " ".join(played("try keen --runs 4 --seed 1").split())


@pytest.mark.parametrize(
    ("setting", "label"),
    [
        ("disarm=on", "Weapons sent flying"),
        ("break=on", "Hafts cut through"),
        ("breakage=on", "Weapons that broke in use"),
        ("knockout=on", "Knockouts"),
        ("bleeding=tick", "Bleeding wounds"),
    ],
)
def test_what_is_switched_off_never_happens(played, setting, label):
    played(f"rules set {setting} damage=variable initiative=individual")
    assert f"{label}: never, once it is off. Today: " in played("try bx --runs 2 --seed 1")
    (firings,) = played.json("try bx --runs 2 --seed 1")["firings"]
    assert firings["proposed"] is None is not firings["today"]


def test_one_answer_gives_its_rates_in_one_unit(played):
    played('rules add keen --rule "when hit, if natural 20; is a fighter: +1 damage"')
    rare = " ".join(played("try keen --runs 20 --seed 1").split())
    assert ("once in" in rare, "times a session" in rare) == (True, False)
    mixed = " ".join(played('try keen --rule "when attack: +1 to hit" --runs 20 --seed 1').split())
    assert ("once in" in mixed, mixed.count("times a session")) == (False, 2)


def test_a_rule_that_only_kept_count_is_given_no_rate(played):
    assert played.json("try binding-wounds --runs 6 --seed 1")["firings"] == []
    said = played("try binding-wounds --set initiative=individual --runs 6 --seed 1")
    assert "The part of binding-wounds that is played would fire" in said


def test_a_rule_with_no_name_is_given_one_that_is_free(played):
    line = 'try --rule "when hit: double damage" --runs 2'
    assert played.json(line)["change"] == "your-rule"
    played('rules add your-rule --rule "when hit: +1 damage"')
    assert played.json(line)["change"] == "your-rule-2"


def test_several_rules_are_tried_together(played):
    assert played.json("try cleave exploding-damage --runs 2")["change"] == "cleave, exploding-damage"
    assert played.json("try exploding damage --runs 2")["change"] == "exploding-damage"
    assert all(each in played.json("try cleave bx-weapons --runs 2")["change"] for each in ("cleave", "bx-weapons"))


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
        ("try cleave shelds", 'nor "shelds"'),
        ("try cleave --runs 10001", "10000"),
    ],
)
def test_refusals(played, line, cause):
    assert cause in played.refused(line).replace(",", "")


def test_a_fight_that_cannot_be_played_is_named(gm):
    gm.play(f"init --rules bx\n{BROM}\nround\nfight end\n{FIGHT}")
    found = gm.json("try cleave --runs 2")
    assert (found["titles"], found["left_out"]) == (
        ["fight 2"],
        {"fight 1": "The party had no foe who could fight when it began."},
    )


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
        app.do(parse_line(f"try {SAFE} --runs 100").request)
    assert re.fullmatch(
        r"So far: party deaths [\d.]+ today, 0.00 proposed in 2 fights; "
        r"rounds [\d.]+ today, [\d.]+ proposed \(10 replays\)",
        titles[-1],
    )
    assert done[-1] == 10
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


def test_a_past_fight_is_played_with_its_surprise(gm):
    deaths = []
    gm.play(f'init --rules bx\n{BROM}\nadd orc "AC 6, HD 1 (4 hp)" --wield spear')
    for side in ("party", "foes"):
        gm(f"round --surprised {side}")
        deaths.append(gm.json(f"try {SAFE} --runs 40 --seed 1")["party_deaths"]["today"]["mean"])
        gm("undo")
    assert deaths[0] > deaths[1] + 0.2


def test_fewer_deaths_in_a_party_that_is_beaten_as_often_are_explained(played):
    assert "at its foes' mercy" in played('try --rule "when down, if is in party: survive" --runs 20 --seed 1')
    assert "mercy" not in played(f"try {SAFE} --runs 20 --seed 1")


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("axes-at-2d4", "it needs --set damage=variable"),
        ("--set weapons.sword.damage=3d6", "They are with damage=variable"),
        ('cleave --rule "when hit: +1 damage"', "The library's cleave is not tried"),
    ],
)
def test_it_says_why_something_was_not_tried(played, words, advice):
    assert advice in played(f"try {words} --runs 2")


def test_a_setting_with_no_flag_gets_the_line_to_type(played):
    assert "try --set damage=variable" in played.refused("try damage=variable")


def test_the_first_figures_say_how_many_of_the_fights_they_are_for(gm):
    gm.play("\n".join([f"init --rules bx\n{BROM}", *[FIGHT] * 12]))
    titles = []
    with closing(App(str(gm.path), 1, lambda title, total: unwatched(titles.append(title), total))) as app:
        found = app.do(parse_line(f"try {SAFE} --runs 2").request).data
    assert "0.00 proposed in 10 fights;" in titles[-2]
    assert "0.00 proposed in 12 fights;" in titles[-1]
    assert found["replays"] == 24
