"""Tests the clock, light, rest, meetings and counted items."""

import pytest

from ledger.core.rolls import Rolled
from ledger.game.due import due
from ledger.game.exploring import TurnExplored
from ledger.game.reaction import Reacted
from tests.support.table import Table, of, only

PARTY = "add Brom --class fighter --hp 9 --wield sword --cha 3\nadd Sly --class thief --hp 9 --wield crossbow\n"


def table(given="", *settings, rules="bx"):
    return Table(rules, *settings, given=PARTY + given)


@pytest.mark.parametrize(
    ("span", "rounds"),
    [("1 day 2 hours", 9360), ("an hour and 3 rounds", 363), ("25 min", 150), ("2 weeks", 120_960), ("3t", 180)],
)
def test_spans_as_people_say_them(span, rounds):
    assert table(f"wait {span}").state.clock == rounds


def test_the_turns_so_far_outlast_a_change_to_the_length_of_a_round():
    assert table("wait 4 turns\nrules set base=odd\nwait 25 rounds").state.turns == 6


def test_wandering_checks_follow_their_settings():
    t = table("", "wandering_every=3", "wandering_chance=2")
    assert len(of(TurnExplored, t.do("explore 9 3 2"))) == 6
    assert not of(Rolled, table("rules set wandering_every=0").do("explore 9"))


def test_a_rest_is_due_after_five_turns_until_it_is_taken():
    t = table("explore 4 6 6")
    assert [[each.kind for each in due((t.do(line), t.state)[1])] for line in ("wait 1 turn", "explore", "rest")] == [
        [],
        ["rest"],
        [],
    ]


def test_exploring_does_not_pass_through_a_death_by_poison():
    assert "die of poison" in table('meet "black widow" --hp 9\nattack widow brom 20 1 1 1\nfight end').refused(
        "explore 2 6"
    )


def test_a_light_warns_a_turn_ahead_and_the_last_is_missed(gm):
    gm.play(f"init\n{PARTY}light brom torch\nwait 4 turns")
    assert "Brom's torch is failing" in gm("wait 1 turn")
    assert "The last light is gone" in gm("wait 1 turn")


def test_a_lantern_uses_counted_oil():
    t = table('give brom 1 "flask of oil"\nlight brom lantern\nwait 24 turns')
    assert t["Brom"]["items"] == {"oil": 0} and "no oil left" in t.refused("light brom lantern")


def test_days_of_rest_heal_the_hurt_and_use_counted_rations():
    t = table("give sly 2 rations\nhurt brom 4\nrest 2 days 3 3")
    assert (t["Brom"]["hp"], t["Sly"]["items"], t.state.turns) == (9, {"ration": 0}, 288)
    assert "no ration left for Sly" in t.refused("rest 1 day")


def test_a_surprised_side_sits_out_only_the_next_round():
    t = table("meet orc --hp 4\nsurprise -d foes=2 -d party=3\nround 4")
    assert t.order == [["Brom"], ["Sly"]]
    t.do("round 1 6")
    assert t.order[0] == ["orc"]


@pytest.mark.parametrize(
    ("line", "reaction"),
    [
        ("1 1", "attacks"),
        ("1 2", "hostile"),
        ("3 3", "uncertain"),
        ("--by brom 5 6", "indifferent"),
        ("--by brom 2 2", "attacks"),
        ("--by brom =12", "friendly"),
    ],
)
def test_reactions(line, reaction):
    assert only(Reacted, table().do(f"react {line}")).reaction == reaction


def test_each_weapon_shoots_its_own_ammunition_and_only_once_it_is_counted():
    t = table(
        "meet orc --hp 9\ntally sly kills 1\ngive sly 5 arrows\nattack sly orc 2\ngive sly 1 quarrel\nattack sly orc 2"
    )
    assert t["Sly"]["items"] == {"arrow": 5, "bolt": 0} and t["Sly"]["tallies"] == {"kills": 1}
    assert "no bolts left" in t.refused("attack sly orc 2")
    t.do("attack sly orc 2 --force")
    assert t["Sly"]["items"]["bolt"] == 0


def test_things_and_weapons_change_hands():
    t = table("give brom 3 torches\ngive sly 2 torches --from brom\ngive sly sword --from brom")
    assert (t["Brom"]["items"], t["Sly"]["items"], t["Brom"]["main"]) == ({"torch": 1}, {"torch": 2}, None)
    assert [str(item) for item in t.state.on_stage["3.0"].hands.carried] == ["sword"]
    assert "only 1 torch" in t.refused("give sly 2 torches --from brom")
    t.do("give brom 2 torches")
    assert "only 3 torches counted" in t.refused("give sly 4 torches --from brom")
    assert "no sword" in t.refused("give sly sword --from brom")


def test_a_potion_heals_its_drinker_and_is_gone():
    t = table('give brom "potion of healing"\nhurt brom 8\nuse brom potion 3')
    assert t["Brom"]["hp"] == 5 and "no potions of healing left" in t.refused("use brom potion 3")


def test_what_was_given_or_tallied_in_secret_is_not_in_the_players_count(gm):
    gm.play(f"init\n{PARTY}give brom 2 torches\ngive brom idol --secret\ntally brom gp 9 --secret")
    gm.play("light brom\ntally brom gp 1")
    seen = gm.json("status brom --players")
    assert (seen["items"], seen["tallies"]) == ({"torch": 1}, {"gp": 1})


def test_players_see_neither_wandering_checks_nor_reactions(gm):
    gm.play(f"init\n{PARTY}explore 2 1\nreact 6 6")
    shown = gm("log --players") + gm("explain 4 --players")
    assert "2 turns" in shown and not any(word in shown.lower() for word in ("wander", "reaction", "friendly"))
