import pytest

from ledger.core.rolls import Rolled
from ledger.game.acting import RoundSpent
from ledger.game.attack.blows import Attacked
from ledger.game.effects.conditions import Marked, Unmarked
from ledger.game.effects.unapplied import Spared
from ledger.game.harm import Damaged
from ledger.game.morale import MoraleChecked
from ledger.game.saves import SaveRolled
from ledger.game.spells.cast import SpellCast
from tests.support.table import Table, of, only, terms

CAST = """
add Mira --class magic-user --level 11 --hp 30
add Odo --class cleric --level 7 --hp 30 --wield mace --wis 16
add Brom --class fighter --hp 30 --wield sword
meet ogre --hp 40
"""


def table(given="", rules="bx"):
    return Table(rules, given=CAST + given)


def marked(t, events):
    return [t.state.on_stage[each.who].name for each in of(Marked, events)]


def test_sleep_takes_the_weakest_first_and_then_the_order_named():
    t = table("meet gnoll --count 2 --hp 9\nmeet kobold --hp 2\nmeet hobgoblin --hp 5")
    events = t.do("cast mira sleep gnoll2,gnoll1,hobgoblin,kobold,ogre 2 3 1 1 1 1")
    assert marked(t, events) == ["gnoll2", "hobgoblin", "kobold"]
    assert [each.because for each in of(Spared, events)] == ["too_many_hd", "hd_ran_out"]


def test_one_of_four_plus_one_sleeps_alone_with_no_roll_for_hit_dice():
    t = table("add giant --hd 4+2 --hp 9")
    assert marked(t, t.do("cast mira sleep ogre 1 1 1 1")) == ["ogre"]
    assert marked(t, t.do("cast mira sleep giant")) == []


def test_a_lone_target_of_hold_person_saves_at_minus_two():
    t = table("meet orc --count 2 --hp 5\nmeet wolf --as wolf --hp 9")
    assert terms(only(SaveRolled, t.do('cast odo "hold person" orc1 20')).ruling.modifiers) == {"power": -2}
    events = t.do('cast odo "hold person" orc1,orc2,wolf 16 15 -d targets=2')
    assert marked(t, events) == ["orc2"] and only(Spared, events).because == "not_person"


@pytest.mark.parametrize(("added", "person"), [("--hd 1", True), ("--hd 6", False), ("--trait plant", False)])
def test_one_who_was_only_added_is_a_person_unless_something_says_otherwise(added, person):
    t = table(f"add X --hp 9 {added}")
    assert bool(of(Marked, t.do(f'cast mira "charm person" X {"1" * person}'))) == person


@pytest.mark.parametrize(("level", "dice"), [(5, ["1d6+1"]), (6, ["2d6+2", "1d6+1"]), (11, ["3d6+3", "2d6+2"])])
def test_missiles_are_dealt_round_the_targets(level, dice):
    faces = " ".join("1" * sum(int(each[0]) for each in dice))
    events = table().do(f'cast mira "magic missile" ogre,brom {faces} --level {level}')
    assert [roll.dice for roll in of(Rolled, events)] == dice


def test_a_cure_ends_paralysis_in_place_of_healing():
    t = table("hurt brom 5\nmark brom paralysed --helpless")
    t.do('cast odo "cure light wounds" brom')
    assert (t["Brom"]["hp"], t["Brom"]["conditions"]) == (25, [])


def test_bless_adds_to_attack_damage_and_morale():
    t = table("set brom morale=7\ncast odo bless party")
    events = t.do("attack brom ogre 13 2")
    assert only(Attacked, events).ruling.passed and only(Damaged, events).amount == 3
    assert only(MoraleChecked, t.do("morale brom 4 4")).ruling.passed


def test_protection_hinders_foes_and_helps_saves_without_changing_ac():
    t = table('cast odo "protection from evil"')
    assert (t.odds("ogre odo")["hit"], t.odds("ogre mira")["hit"], t["Odo"]["ac"]) == (0.7, 0.75, 9)
    assert terms(only(SaveRolled, t.do("save odo wands 9")).ruling.modifiers) == {"wisdom": 2, "condition": 1}
    assert terms(only(SaveRolled, t.do("save odo death 9")).ruling.modifiers) == {"condition": 1}


def test_shield_sets_a_floor_under_ac():
    t = table("cast mira shield")
    assert t["Mira"]["ac"] == 4 and t.odds("ogre mira --with sling")["hit"] == 0.4
    t.do("set mira ac=1")
    assert t["Mira"]["ac"] == 1


def test_striking_adds_a_die_and_reaches_those_whom_only_magic_can():
    t = table("meet gargoyle --hp 20\ncast odo striking brom\nattack brom gargoyle 20 2 5")
    assert t["gargoyle"]["hp"] == 13


def test_haste_doubles_the_blows():
    assert len(of(Attacked, table("cast mira haste brom").do("attack brom ogre 2 2"))) == 2


def test_light_blinds_a_foe_and_lights_a_friend():
    t = table("cast mira light brom,ogre 1")
    assert (t["Brom"]["conditions"], t["ogre"]["conditions"]) == (["light"], ["blinded"])
    assert "blinded and cannot attack" in t.refused("attack ogre brom 20 1")
    t.do("wait 16 turns")
    assert of(Unmarked, t.do("wait 1 turn"))


def test_the_entangled_lose_their_turn_and_must_still_be_hit():
    t = table("cast mira web ogre 1 1\nround 6")
    assert t.order == [["Mira", "Odo", "Brom"]]
    assert only(Attacked, t.do("attack brom ogre 2")).ruling.roll


def test_a_scroll_spends_no_slot_and_a_lost_spell_does_nothing_else():
    t = table()
    t.do('cast brom "fire ball" ogre 1 1 20 --scroll --level 2')
    assert (t["ogre"]["hp"], t["Brom"]["slots"]) == (39, [])
    assert not of(Damaged, t.do('cast mira "fire ball" --lost'))
    assert t["Mira"]["slots"] == [4, 3, 2, 3, 2, 1]


def test_a_monster_casts_at_its_hit_dice_with_no_slots():
    assert only(Damaged, table().do('cast ogre "fire ball" brom 1 1 1 1 1')).amount == 4


def test_casting_takes_the_round():
    assert only(RoundSpent, table("round 6 1").do("cast mira shield"))


def test_a_prepared_spell_is_cast_once_for_each_time_it_was_prepared_and_comes_back_with_the_night():
    t = table("prepare mira shield shield web\ncast mira shield\ncast mira shield")
    assert "not prepared another shield" in t.refused("cast mira shield")
    t.do("rest night")
    assert of(SpellCast, t.do("cast mira shield"))


def test_a_list_must_fit_the_slots_and_preparing_again_gives_none_back():
    t = table("add Ann --class elf --hp 5\nprepare ann shield\ncast ann shield\nprepare ann sleep")
    assert "no slot" in t.refused("cast ann sleep ogre")
    assert "1 slot of level 1" in t.refused("prepare ann sleep shield")


@pytest.mark.parametrize("line", ["cast ann sleep ann", "prepare ann sleep", "turn ann ann", "level ann"])
def test_olde_has_none_of_this(line):
    assert "Olde has no" in Table("olde", given="add Ann --brawn 8 --finesse 8 --hp 9").refused(line)


def test_a_mark_can_heal_each_round_and_take_a_modifier_on_its_save():
    t = table("hurt brom 3\nmark brom mending --each-round-heal 2\nwait 1 day")
    assert t["Brom"]["hp"] == 30
    assert not of(Marked, t.do("mark brom slow --save spells --save-mod 4 12"))
    assert not of(Damaged, t.do("hurt brom 3 --save death --save-mod 1 11"))
