"""The caps, saves and endings of the book's spells, and the rules of classes and of the fight."""

import pytest

from ledger.game.spells.cast import SpellCast
from tests.support.duel import bonus, dealt, dice, swing
from tests.support.table import Table, only

STAGE = """
add Vey --class magic-user --level 12 --hp 30 --wield dagger
add Onna --class cleric --level 10 --hp 40 --wield mace
meet orc --count 5 --hp 20
"""


@pytest.fixture
def table():
    return Table("bx", given=STAGE)


def marks(table, name):
    return [mark.label for each in table.state.everyone if each.name == name for mark in each.marks]


def test_a_spell_for_one_target_refuses_several(table):
    assert "one target" in table.refused("cast Vey charm person orcs")


def test_hold_person_takes_1d4_of_those_named(table):
    table.do("cast Onna hold person orcs 2 2 -d targets=2")
    assert [marks(table, f"orc{number}") for number in (1, 2, 3)] == [["held"], ["held"], []]


def test_charm_monster_takes_one_above_3_hd_only_alone(table):
    table.do("meet ogre --hp 9")
    table.do("cast Vey charm monster ogre,orc1 2")
    assert (marks(table, "ogre"), marks(table, "orc1")) == ([], ["charmed"])
    table.do("cast Vey charm monster ogre 2")
    assert marks(table, "ogre") == ["charmed"]


def test_a_touch_needs_a_hit_only_in_a_fight(table):
    table.do("cast Onna cause light wounds orc1 3")
    table.do("round 6 1")
    table.do("cast Onna cause light wounds orc1 2")
    table.do("cast Onna cause light wounds orc1 19 3")
    assert table["orc1"]["hp"] == 12


def test_holy_water_is_thrown_and_burns_twice(table):
    for line in ("meet ghoul --hp 20", "give Onna holy water", "round 6 1", "use Onna holy water ghoul 19 3"):
        table.do(line)
    table.do("round 6 1 -d damage=4")
    assert table["ghoul"]["hp"] == 13


@pytest.mark.parametrize("line", ["attack Vey orc1 2", "cast Vey shield"])
def test_invisibility_ends_with_a_blow_or_a_spell(table, line):
    table.do("cast Vey invisibility")
    assert marks(table, "Vey") == ["invisibility"]
    table.do(line)
    assert "invisibility" not in marks(table, "Vey")


def test_a_spell_of_concentration_ends_when_its_caster_is_attacked(table):
    table.do("cast Vey phantasmal force")
    table.do("attack orc1 Vey 2")
    assert marks(table, "Vey") == []


def test_mirror_images_take_one_attack_each(table):
    table.do("cast Vey mirror image -d amount=2")
    for _ in range(2):
        assert not dice(table.do("attack orc1 Vey"))
    assert dealt(table, "19 2", "orc1 Vey") == 2


def test_a_blade_kills_a_sleeper_and_a_mace_wakes_one(table):
    table.do("cast Vey sleep orc1,orc2 -d hd=4,4 -d duration=1,1,1,1")
    table.do("attack Vey orc1 1")
    table.do("attack Onna orc2 1")
    assert (table["orc1"]["state"], table["orc2"]["hp"], marks(table, "orc2")) == ("dead", 19, [])


def test_damage_that_a_rule_raises_is_told_in_words(gm):
    gm.play("init --rules bx\nadd Mira --class magic-user --wield dagger\nmeet orc --hp 4\ncast mira sleep orc 4 4")
    assert "1 but at least 4 by condition = 4 damage" in gm("attack mira orc 1")


def test_dispel_magic_may_fail_against_a_higher_caster_and_leaves_other_marks(table):
    for line in (
        "mark orc1 muddy",
        "cast Vey haste orc1",
        "cast Vey dispel magic orc1 --scroll --level 10 -d check=10",
    ):
        table.do(line)
    assert marks(table, "orc1") == ["muddy", "haste"]
    table.do("cast Vey dispel magic orc1")
    assert marks(table, "orc1") == ["muddy"]


def test_no_spell_passes_an_anti_magic_shell(table):
    table.do("cast Vey anti-magic shell")
    table.do("cast orc1 magic missile Vey")
    assert table["Vey"]["hp"] == 30
    assert "anti-magic" in table.refused("cast Vey shield")


@pytest.mark.parametrize(("days", "hp"), [(12, 1), (13, 0)])
def test_the_dead_are_raised_within_four_days_a_level_above_seven(table, days, hp):
    for line in ("hurt Vey 99", f"wait {days} days", "cast Onna raise dead Vey"):
        table.do(line)
    assert table["Vey"]["hp"] == hp
    assert marks(table, "Vey") == ["weak"] * hp


def test_neutralize_poison_revives_one_just_dead_of_it(table):
    for line in ('meet "pit viper" --as Asp --hp 4', "attack Asp Vey 19 1 2", "wait 10 rounds", "hurt orc1 99"):
        table.do(line)
    for name in ("Vey", "orc1"):
        table.do(f"cast Onna neutralize poison {name}")
    assert (table["Vey"]["hp"], table["orc1"]["state"]) == (1, "dead")


def test_fear_routs_for_two_turns_and_can_be_removed(table):
    table.do("cast Onna cause fear orc1 2")
    table.do("cast Onna cause fear orc2 2")
    table.do("cast Onna remove fear orc2 6")
    assert [table[name]["state"] for name in ("orc1", "orc2")] == ["routed", "up"]
    table.do("wait 2 turns")
    assert table["orc1"]["state"] == "up"


def test_resist_fire_stops_ordinary_fire_and_takes_one_from_each_die_of_other(table):
    table.do("cast Onna resist fire Vey")
    table.do("hurt Vey 9 --element fire")
    table.do("cast orc1 fire ball Vey --level 3 1 4 4 2")
    assert table["Vey"]["hp"] == 30 - (1 + 3 + 3)


def test_two_spells_do_not_add_on_one_figure(table):
    table.do("cast Onna protection from evil Vey")
    table.do("cast Onna protection from evil 10 ft radius Vey")
    assert bonus(table, who="orc1 Vey") == -1
    assert bonus(table, '--if "same alignment"', "orc1 Vey") == 0


def test_a_spell_can_bring_a_monster(table):
    table.do(f"cast Vey invisible stalker -d hp={','.join('2' * 8)}")
    assert (table.state.everyone[-1].side, table.state.everyone[-1].hp) == ("allies", 16)


def test_a_cleric_reverses_a_prepared_spell_and_a_magic_user_does_not(table):
    for line in ("prepare Onna light", "prepare Vey light", "cast Onna darkness"):
        table.do(line)
    assert table["Onna"]["prepared"] == []
    assert "has not prepared" in table.refused("cast Vey darkness")


@pytest.mark.parametrize(
    ("initiative", "force", "lost"),
    [("1 6", "", True), ("1 6", "--force", False), ("6 1", "", False), ("3 3", "", False)],
)
def test_a_caster_who_is_hit_first_loses_the_spell(initiative, force, lost):
    table = Table("bx", "ties=simultaneous", given=f"{STAGE}\nround {initiative}\nattack orc1 Vey 19 1")
    assert only(SpellCast, table.do(f"cast Vey shield {force}")).lost is lost


@pytest.mark.parametrize(("words", "wisdom"), [("death", 0), ("death --magic", 3), ("breath --magic", 0), ("wands", 3)])
def test_wisdom_counts_against_any_magic_but_breath(table, words, wisdom):
    table.do("set Onna wis=18")
    assert table.do(f"save Onna {words} 10")[-1].ruling.total == 10 + wisdom


def test_a_halfling_shoots_well_and_is_hard_for_the_big_to_hit(table):
    table.do("add Pip --class halfling --hp 6 --wield sling")
    table.do("meet ogre --hp 9")
    assert bonus(table, who="Pip orc1") == 1
    assert [swing(table, who=f"{foe} Pip").needs for foe in ("orc1", "ogre")] == [19 - 9, 15 - 7]


def test_only_a_thief_backstabs(table):
    table.do("add Sly --class thief --hp 6 --wield dagger")
    assert (bonus(table, "--if unaware", "Sly orc1"), dealt(table, "19 3 --if unaware", "Sly orc1")) == (4, 6)
    assert bonus(table, "--if unaware", "Vey orc1") == 0


def test_the_circumstances_of_a_fight(table):
    table.do("add Kay --class fighter --hp 9 --wield lance --offhand shield")
    assert dealt(table, "19 3 --if charging", "Kay orc1") == 6
    assert dealt(table, "19 3 --if braced", "orc1 Kay") == 6
    assert [swing(table, given, "orc1 Kay").needs for given in ("", '--if "from behind"')] == [11, 10]
    assert bonus(table, "--if retreating", "orc1 Kay") == 2
    assert "unsteady" in table.refused("cast Vey shield --if unsteady")


def test_subduing_blows_do_no_harm_and_make_a_foe_yield(table):
    table.do("set orc1 hp=8")
    table.do("attack Onna orc1 19 4 --if subduing")
    assert "subdued" not in marks(table, "orc1")
    table.do("attack Onna orc1 19 4 --if subduing")
    assert (table["orc1"]["hp"], "subdued" in marks(table, "orc1")) == (8, True)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("wield Onna sword", "no cleric may wield a sword"),
        ("set Vey armor=leather", "no magic-user may wear leather"),
        ("add Pip --class halfling --hp 4 --con 8 --level 9", "constitution below 9 or rise above level 8"),
        ("wield Onna sling", None),
    ],
)
def test_what_a_class_may_not_do_gets_a_note_once(table, line, words):
    table.do(line)
    notes = [note for note in table.notes if "By the book" in note]
    assert [words in note for note in notes] == ([True] if words else [])
    table.do("set party wis=12")
    assert not table.notes
