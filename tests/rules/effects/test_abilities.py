"""The abilities of the book's monsters, through the real deciders with typed dice."""

import re
from collections import Counter

import pytest

from ledger.core.phrases import effects
from ledger.game.attack.blows import Attacked
from ledger.game.combatants.add import try_adding
from ledger.game.effects.unapplied import Reminded
from ledger.readers.book.trials import try_entry
from ledger.readers.catalogue.entries import built_in
from tests.support.duel import bonus, dealt, dice, swing
from tests.support.gm import ROOT
from tests.support.sizes import sized
from tests.support.table import Table, of

KAY = 'add Kay --class fighter --level 9 --hp 90 --wield "sword +1"'


def against(monster, options="--hp 40", more=""):
    """Return a table with Kay, of AC 9, against a monster called It."""
    return Table("bx", given=f'{KAY}\nmeet "{monster}" --as It {options}\n{more}')


def one(table, name):
    return next(each for each in table.state.everyone if each.name == name)


def marks(table, name):
    return [mark.label for mark in one(table, name).marks]


def reminders(events):
    return " ".join(each.text for each in of(Reminded, events))


def test_every_ability_is_ruled_or_a_reminder_and_the_manual_counts_them():
    state, counts = Table("bx").state, Counter()
    for entry in built_in("monsters"):
        sheet = try_entry(state, entry, try_adding).built.sheet
        counts["ruled"] += len(effects.ruled(sheet))
        counts["reminders"] += len(effects.left_to_the_gm(sheet))
        # Nothing is dropped: no word is kept as a mere remark, and no reminder is a bare name.
        assert re.fullmatch(r"(?:(?:MV|NA) [\dd+]+(?:; )?)*", sheet.remarks), entry.name
        assert all(re.search(r"\w+ \w+", each) for each in effects.left_to_the_gm(sheet)), entry.name
    manual = " ".join((ROOT / "docs" / "monsters.md").read_text(encoding="utf-8").split())
    assert (
        f"rules {counts['ruled']} of their powers, abilities and defences, and reminds you of {counts['reminders']}"
        in manual
    )


def test_every_monster_that_fights_with_a_weapon_has_a_real_one():
    state = Table("bx").state
    held = (try_entry(state, entry, try_adding).built.hands for entry in built_in("monsters"))
    names = {item.name for hands in held for item in (hands.main, *hands.carried) if item}
    assert len(names) > 5
    assert "weapon" not in names


def test_a_bonus_by_weapon_goes_with_any_weapon_but_its_own():
    assert dealt(against("gnoll"), "19 2 2", "It Kay") == 4
    assert dealt(against("gnoll", "--hp 9 --wield spear"), "19 3", "It Kay") == 4
    assert dealt(against("kobold", "--hp 9 --wield spear"), "19 3", "It Kay") == 2


def test_a_hug_takes_both_claws():
    assert dealt(against("owl bear"), "-d hit=19,19,2 -d damage=1,1,3,4", "It Kay") == 9
    assert dealt(against("owl bear"), "-d hit=19,2,19 -d damage=1,1", "It Kay") == 2


@pytest.mark.parametrize(("lost", "bites"), [(7, 5), (8, 4), (39, 1)])
def test_a_hydra_loses_heads(lost, bites):
    assert len(of(Attacked, against("hydra (5)", more=f"hurt It {lost}").do(f"attack It Kay {'2 ' * bites}"))) == bites


def test_a_mummy_takes_half_from_anything_and_its_rot_stops_healing():
    table = against("mummy", more="add Odo --class cleric --level 4 --hp 20")
    assert dealt(table, "18 5", "Kay It") == 3
    table.do("hurt It 9 --element fire")
    assert table["It"]["hp"] == 33
    table.do("attack It Kay 19 10")
    table.do("cast Odo cure light wounds Kay 6")
    assert table["Kay"]["hp"] == 80
    table.do("cast Odo cure disease Kay --scroll")
    table.do("cast Odo cure light wounds Kay 6")
    assert table["Kay"]["hp"] == 87


def test_a_wraith_takes_half_from_silver_alone():
    table = against("wraith")
    assert [dealt(table, f"19 4 {means}", "Kay It") for means in ("", '--with "silver dagger"')] == [5, 2]


def test_each_stirge_hangs_on_until_it_dies():
    table = Table("bx", given=f"{KAY}\nmeet stirge --count 2 --hp 3\nround 1 6")
    table.do("attack stirges Kay 8 1 8 1")
    table.do("round 1 6 -d damage=3,2")
    assert table["Kay"]["hp"] == 83
    table.do("hurt stirge1 9")
    table.do("round 1 6 -d damage=3")
    assert table["Kay"]["hp"] == 80
    table.do("hurt Kay 99")
    assert marks(table, "stirge2") == []


def test_an_octopus_holds_with_each_tentacle_that_hits():
    table = against("giant octopus", more="round 1 6")
    table.do("attack It Kay -d hit=19,19,2,2,2,2,2,2,2 -d damage=1,1")
    assert bonus(table, who="Kay It") == 1 - 2
    assert dice(table.do("round 1 6 -d damage=3,3"))["damage"] == "2d3"
    table.do("attack It Kay -d hit=2,2,2,2,2,2,2")
    table.do("hurt It 99")
    assert marks(table, "Kay") == []


def test_the_swallowed_take_damage_and_need_the_right_weapon():
    table = against("caecilia")
    table.do("attack It Kay 18 1")
    assert marks(table, "Kay") == []
    table.do("attack It Kay 19 1")
    assert "a dagger" in table.refused("attack Kay It 19 1")
    assert bonus(table, "--with dagger", "Kay It") == -4
    table.do("round 1 6 -d damage=8")
    assert table["Kay"]["hp"] == 80


def test_an_elephant_tramples_three_rounds_in_four():
    table = against("elephant")
    table.do("round 1 6 -d check=3")
    assert (
        table.odds("It Kay")["hit"]
        == table.odds("It Kay --with trample")["hit"]
        != table.odds("It Kay --with tusk")["hit"]
    )
    assert bonus(table, who="It Kay") == 4
    table.do("round 1 6 -d check=4")
    assert dealt(table, "19 1 1 2 --if charging", "It Kay") == 4


def test_a_dragon_breathes_first_and_then_half_the_time_while_it_can():
    table = against("white dragon", "--hp 9 -d check=11")
    assert "breathes" in reminders(table.do("round 1 6"))
    assert "80 feet" in reminders(table.do("use It breath Kay 20"))
    assert ["breathes" in reminders(table.do(f"round 1 6 -d check={face}")) for face in (1, 2)] == [True, False]
    for _ in range(2):
        table.do("use It breath Kay 20")
    assert not reminders(table.do("round 1 6"))


def test_a_dragon_with_spells_casts_each_once():
    table = against("white dragon", "--hp 9 -d check=10 -d pick=1,1,2")
    first, again, other = one(table, "It").ready
    assert (first, again) == ("charm person", "charm person") != (other, other)
    assert "has not prepared" in table.refused("cast It magic missile Kay")
    table.do("cast It charm person Kay 20")
    assert one(table, "It").ready == (again, other)


def test_a_large_band_has_a_leader_unless_the_gm_gave_their_hit_points():
    band = f"meet werewolf --count 5 -d hp={','.join('1' * 25)}"
    sheets = [each.sheet for each in Table("bx", given=band).state.everyone]
    assert [(each.hit_dice.whole, each.max_hp) for each in sheets[:2]] == [(5, 30), (4, 4)]
    assert sheets[0].xp > sheets[1].xp
    assert {each.hp for each in Table("bx", given="meet werewolf --count 5 --hp 9").state.everyone} == {9}


def test_a_pudding_splits():
    table = against("black pudding")
    table.do("attack Kay It 19 -d hp=3,4")
    assert [(each.sheet.hit_dice.whole, each.hp) for each in table.state.everyone[1:]] == [(10, 40), (2, 7)]
    assert dice(table.do(f"attack {table.state.everyone[2].name} Kay 19 1"))["damage"] == "1d8"


def test_stealth_takes_the_whole_side():
    table = against("bugbear")
    table.do("surprise 3 3")
    assert table.state.surprised == ("party",)
    table.do("meet orc --hp 4")
    table.do("surprise 3 3")
    assert table.state.surprised == ()


def test_wolves_are_bold_until_over_half_are_lost():
    table = Table("bx", given=f"{KAY}\nmeet wolves --count 4 --as cur --hp 4\nhurt cur1,cur2 9")
    table.do("morale foes 4 4")
    table.do("hurt cur3 9")
    assert table["cur4"]["state"] == "up"
    table.do("morale foes 4 4")
    assert table["cur4"]["state"] == "routed"


def test_morale_is_checked_no_more_after_two_passes():
    table = against("orc", more="round 1 6\nmorale It 1 1\nmorale It 1 1")
    assert not dice(table.do("morale It"))
    assert table["It"]["state"] == "up"


def test_a_zombie_acts_last():
    assert against("zombie", more="round 1 6").order == [["Kay"], ["It"]]


def test_a_shadow_drains_strength_for_eight_turns():
    table = against("shadow", more="attack It Kay 19 1\nattack It Kay 19 1")
    assert one(table, "Kay").sheet.strength == 8
    table.do("wait 8 turns")
    assert one(table, "Kay").sheet.strength == 10


def test_a_were_creature_infects_one_who_loses_over_half_their_hp_to_it():
    table = against("werewolf", more="set Kay hp=12 max_hp=12\nattack It Kay 19 3 3")
    assert "infected" not in marks(table, "Kay")
    table.do("attack It Kay 19 1 1 -d duration=1,1")
    assert all(mark.secret for mark in one(table, "Kay").marks)
    assert "turns into" in reminders(table.do("wait 2 days"))


def test_in_human_form_any_weapon_harms_a_were_creature():
    table = against("werewolf")
    table.do("attack Kay It 19 --with mace")
    assert dealt(table, '19 4 --with mace --if "human form"', "Kay It") == 4
    assert swing(table, '--if "human form"', "Kay It").needs == 14 - 9


def test_rust_takes_plain_metal_and_may_take_a_plus():
    table = against("rust monster", more="set Kay armor=plate")
    table.do("attack It Kay 19")
    table.do("attack Kay It 19 1 -d check=2")
    assert (one(table, "Kay").sheet.armor, str(one(table, "Kay").hands.main)) == (None, "sword")
    table.do("attack Kay It 19 1")
    assert one(table, "Kay").hands.main is None


def test_ten_rats_make_one_attack():
    table = Table("bx", given=f'{KAY}\nmeet "normal rat" --count 12 --as rat')
    assert len(of(Attacked, table.do("attack rats Kay 2 2 -d save=20,20"))) == 2


def test_a_killer_bee_dies_and_leaves_its_sting():
    table = against("killer bee", "--hp 2", "attack It Kay 19 1 -d save=20\nround 1")
    assert (table["It"]["state"], table["Kay"]["hp"]) == ("dead", 88)
    table.do("use Kay pull out the sting")
    assert marks(table, "Kay") == []


def test_a_charm_ends_with_its_charmer():
    table = against("harpy", more="use It song Kay 2")
    assert marks(table, "Kay") == ["charmed"]
    table.do("hurt It 99")
    assert marks(table, "Kay") == []


def test_a_vampire_flees_as_gas():
    table = against("vampire (7)", more="hurt It 99 --magic")
    assert table["It"]["state"] == "routed"


def test_a_gaze_takes_those_who_are_close_and_looking():
    table = against("basilisk")
    assert "save" not in dice(table.do("round 1 6"))
    table.do("circumstance close Kay")
    assert "save" not in dice(table.do('round 1 6 --if "looking away"'))
    table.do("round 6 -d save=2")
    assert marks(table, "Kay") == ["petrified"]


def test_a_wood_golem_takes_more_from_each_die_of_fire():
    table = against("wood golem")
    table.do("hurt It 3d6 1 2 3 --element fire --magic")
    assert table["It"]["hp"] == 40 - 9


def test_a_gms_own_monster_may_have_rules():
    line = "AC 5, HD 2, Att 1 x bite (1d4 + grip); grip (when after hit: deal 2 damage; when attacked: AC 1 better)"
    table = Table("bx", given=f'{KAY}\nmeet snapper "{line}" --hp 9')
    events = table.do("attack snapper Kay 19 1")
    assert (table["Kay"]["hp"], reminders(events)) == (87, "")
    assert swing(table, who="Kay snapper").needs == 14 - 4
    assert "damage" in table.refused(f'meet other "{line.replace("damage", "damgae")}" --hp 9')


def test_players_learn_nothing_of_a_foes_abilities_but_what_they_do(gm):
    gm.play(f'init --rules bx\n{KAY}\nmeet "warp beast" --as Blur\nmeet bugbear\nsurprise\nattack Kay Blur 15 1')
    action = gm.json("log --last 1")["actions"][0]["action"]
    shown = gm("log --players") + gm(f"explain {action} --players") + gm("status blur --players")
    assert "displaced" in gm(f"explain {action}")
    assert "displaced" not in shown
    assert "−2" not in shown


def test_a_rhagodessa_bites_one_whom_it_holds_from_the_next_attack_on():
    table = against("rhagodessa")
    assert dealt(table, "19", "It Kay") == 0
    assert dealt(table, "3 4", "It Kay") == 7


def test_a_sleeping_stirge_draws_no_blood():
    table = against("stirge", more="round 1 6\nattack It Kay 19 1\nmark It asleep\nround 1")
    assert table["Kay"]["hp"] == 89


def test_a_charm_outlasts_the_fight_and_a_grip_does_not():
    table = against("vampire (7)", more="use It gaze Kay 2\nmeet caecilia --hp 9\nattack caecilia Kay 20 1\nfight end")
    assert marks(table, "Kay") == ["charmed"]


@pytest.mark.parametrize("monster", sized(["black pudding"], ["black pudding", "ochre jelly"]))
def test_a_monster_that_splits_can_be_simulated(gm, monster):
    gm.play(f'init --rules bx\nadd Kay --class fighter --hp 9 --wield sword\nmeet "{monster}" --as It')
    assert gm(f"--seed 1 simulate --runs {sized(10, 30)}")
    assert "more can join" in gm("--seed 1 duel Kay It")
