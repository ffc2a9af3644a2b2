"""Tests what players are shown where a secret meets a choice, a condition or a correction."""

from pathlib import Path

import pytest


def shown_to_players(gm, *actions):
    looks = ["log --all", "status", "status brom", "replay", *(f"explain {action}" for action in actions)]
    return "".join(gm.call(f"{look} --players").out for look in looks) + gm("report")


@pytest.mark.parametrize("killing", ["attack zzyzx brom 19 =30", "hurt brom 30 --by zzyzx", "hurt brom 30 --secret"])
def test_a_death_is_reported_even_if_the_killer_is_secret(duel, killing):
    duel.play(f"add Zzyzx --secret --wield sword\n{killing}")
    recap = duel("report")
    assert "Brom is dead." in recap and "Zzyzx" not in recap
    assert ("something unseen" in recap.lower()) == ("--secret" not in killing)


def test_the_death_of_someone_secret_is_told_without_their_name(duel):
    duel.play("add Zzyzx --secret --hp 1\nattack brom zzyzx 19 3")
    assert "finished something unseen" in duel("report") and "Zzyzx" not in duel("report")
    assert "finished Zzyzx" in duel("report --gm")


@pytest.mark.parametrize("secret", [True, False])
def test_the_choice_after_a_hit_is_as_secret_as_the_hit(duel, secret):
    duel.play(f"attack brom orc 15 --choose{' --secret' * secret}\ntell they wait\nthen disarm 20 3 4")
    assert ("DISARMED" in duel("log --players")) != secret
    assert duel.json("audit")["differences"] == []


def test_an_action_amended_to_be_secret_hides_its_first_version(duel):
    duel("tell xyzzy")
    assert "now: Note: xyzzy (secret)" in duel("amend 4 --yes -- note xyzzy --secret")
    duel("attack brom orc 2")
    duel("amend 3 --yes -- add orc --hp 8 --secret")
    shown = shown_to_players(duel, 3, 4)
    assert "xyzzy" not in shown and "orc" not in shown
    assert duel("log --all").count(": xyzzy") == 3


@pytest.mark.parametrize(
    "line",
    [
        'amend 5 -d hit=3 --yes --reason "ZZYZX really rolled 3"',
        'undo --reason "the zzyzx had left"',
        'mark brom charmed --by zzyzx1 --label "plugh" --reason plugh',
    ],
)
def test_the_gms_words_do_not_give_away_someone_secret(duel, line):
    duel.play("add Zzyzx --count 2 --secret\nattack zzyzx1 brom 2")
    duel(line)
    shown = shown_to_players(duel, 5, 6).lower()
    assert "#6" in shown and "zzyzx" not in shown and "plugh" not in shown


def test_a_secret_condition_shows_in_no_sum_and_no_ac(duel):
    duel.play("add Sly --class thief --hp 9\nmark brom charmed --secret --mod -7 --ac-mod 3")
    duel.play("attack brom orc 2\nattack brom sly 2")
    shown = shown_to_players(duel, 6, 7)
    assert "condition" not in shown and "−7" not in shown
    assert (duel.status("brom")["ac"], duel.json("status brom --players")["ac"]) == (2, 5)
    assert [one["ac"] for one in duel.json("status --players")["combatants"]] == [5, None, 9]


@pytest.fixture
def table(gm):
    """Set up a campaign whose next action is #5."""
    gm.play("init\nadd Brom --class fighter --hp 20 --wield sword\nadd orc --hp 30\nsession start")
    return gm


def played(gm, script):
    for line in script.split("; "):
        gm(line)
    actions = range(1, gm.open().log.head().action + 1)
    then = (gm(f"status --at {action} --players") for action in actions)
    gm("report -o all.md")
    return shown_to_players(gm, *actions) + "".join(then) + Path("all.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "script",
    [
        "tell xyzzy; amend 5 --void --yes",
        "add xyzzy --secret; set xyzzy secret=no; amend 6 --void --yes",
        "tell xyzzy; undo",
        "tell xyzzy; undo --secret",
        "mark brom xyzzy; undo",
        "add xyzzy; undo; add xyzzy --secret",
        "add xyzzy; set xyzzy secret=yes; fight start; hurt xyzzy 99; fight end",
        "mark brom xyzzy; tell x; undo; amend 5 --yes -- mark brom xyzzy --secret",
        "add xyzzy --secret; leave xyzzy; roll d20 --by xyzzy",
        "add xyzzy --secret; fight start; hurt xyzzy 99; fight end; roll d20 --by XYZZY",
        "add xyzzy; leave xyzzy; tell on we go",
        "add xyzzy; leave xyzzy; enter xyzzy; set xyzzy hp=9; leave xyzzy",
        'add xyzzy --secret; hurt brom 1 --label "a trap of Xyzzy\'s"',
    ],
)
def test_what_was_struck_out_hidden_or_only_prepared_shows_nowhere(table, script):
    assert "xyzzy" not in played(table, script).lower()
    assert "xyzzy" in table("log --all").lower()


def test_players_learn_of_a_correction_and_its_public_dice(table):
    table.play("attack brom orc 17 4\nundo\nroll d20 -d 13\nundo --secret")
    assert table("log --all --players").splitlines()[-3:] == [
        "#5 STRUCK OUT: its dice were 17, 4",
        "#6 Undid #5",
        "    #5 never happened: Brom's blow on orc: a hit; damage 4",
    ]
    assert "hit (1d20): 17, rolled at the table" in table("explain 5 --players")
    assert "not for players" in table.refused("explain 7 --players")


def test_only_an_amendment_that_players_could_notice_marks_a_later_action(table):
    table("attack brom orc 19 4")
    table("amend 3 --yes -- add orc --hp 30 --ac 5")
    assert "(amended)" in table("log --last 1") and "(amended)" not in table("log --last 1 --players")
    table("amend 3 --yes -- add orc --hp 3 --ac 5 --wield club --trait silver")
    assert "(amended)" in table("log --last 1 --players")


def test_a_prepared_foe_is_new_to_the_players_when_it_enters(table):
    table.play("add lich --wield staff\nleave lich\ntell later\nenter lich")
    assert table("log --who lich --players") == "#8 lich (foes): staff\n"


def test_a_foe_who_was_met_stays_known_off_stage(table):
    table.play("add lich\ntell it speaks\nleave lich")
    assert "off stage" in table("status lich --players")


def test_the_figures_of_one_who_joined_the_party_by_mistake_are_hidden(table):
    assert "hp 77" not in played(table, "add Spy --class thief --hp 77; set spy side=foes")


def test_harm_to_a_group_tells_nothing_of_its_secret_members(table):
    table.play('add rat --secret --hp 30\nhurt foes 2d6 3 4 --label "falling crate"')
    page = table("explain 6 --players")
    assert "something" not in page and page.count("Damage to") == 1 and "falling crate" in page


@pytest.mark.parametrize("script", ["round 5 2\n{mark}", "{mark}\nround -d party=5 -d foes=2"])
def test_one_who_is_secretly_helpless_keeps_their_place_in_the_order(table, script):
    table.play("add Sly --class thief --hp 4\n" + script.format(mark="mark brom held --helpless --secret"))
    assert table.json("status")["order"] == [["Sly"], ["orc"]]
    assert table.json("status --players")["order"] == [["Brom", "Sly"], ["orc"]]
    assert "Order: Brom, Sly; then orc" in table("log --players")


def test_the_players_report_gives_no_chance_to_hit(table):
    table.play("attack brom orc 2\nattack orc brom 2\n" * 3)
    for audience, expected in (("", False), ("--gm", True)):
        table(f"report -o r.md {audience}")
        assert ("the odds of each attack" in Path("r.md").read_text(encoding="utf-8")) == expected


def test_players_are_told_of_a_weapon_that_is_given(duel):
    duel.play("add Sly --class thief --hp 4\ngive brom 2 dagger\ngive sly dagger --from brom")
    for told in (duel("log"), duel("log --players")):
        assert all(each in told for each in ("Brom takes 2 × dagger", "Brom hands over dagger", "Sly takes dagger"))
