"""Tests the limits that all four weapon specials share."""

import pytest

from ledger.game.attack.attempts import SpecialTried
from ledger.game.attack.blows import Attacked
from ledger.game.bleeding import WoundOpened
from ledger.game.harm import Died, KnockedOut
from ledger.model.rulings import CERTAIN
from tests.support.table import Table, of, only, terms

each_family = pytest.mark.parametrize("weapon", ["hand axe", "sword", "mace", "spear"])


def works(weapon, attacker="--class fighter --level 3", target="--hd 1", settings=(), rules="bx-weapons"):
    given = f'add Brom {attacker} --side party --hp 30 --wield "{weapon}"\nadd foe {target} --side foes --ac 6 --hp 30'
    table = Table(rules, *settings, given=given)
    if weapon == "spear":
        return table["Brom"]["first_against"] == ["foe"]
    if weapon == "hand axe":
        return "axe_bonus" in terms(only(Attacked, table.do("attack Brom foe 1")).ruling.modifiers)
    return table.odds("Brom foe")["bleed" if weapon == "sword" else "knockout"] is not None


def duel(weapon, *settings, brom="", hp=30):
    given = f'add Brom --class fighter --level 3 --hp 30 --wield "{weapon}" {brom}\nadd orc --hd 1 --ac 6 --hp {hp}'
    return Table("bx-weapons", *settings, given=given)


@each_family
@pytest.mark.parametrize("attacker", ["--class fighter --level 3", "--hd 3"])
@pytest.mark.parametrize("rank", ["--hd", "--class cleric --level"])
@pytest.mark.parametrize(("target", "passes"), [(2, True), (3, True), (4, False)])
def test_the_targets_hit_dice_or_level_may_not_exceed_the_attackers(weapon, attacker, rank, target, passes):
    assert works(weapon, attacker, f"{rank} {target}") is passes


@each_family
@pytest.mark.parametrize(("hd", "passes"), [("14", True), ("14+3", True), ("15", False), ("16", False)])
def test_the_target_must_be_under_fifteen_hit_dice(weapon, hd, passes):
    assert works(weapon, "--hd 20", f"--hd {hd}") is passes


@each_family
@pytest.mark.parametrize(
    ("attacker", "target", "passes"),
    [("4", "4+1", True), ("3", "4+1", False), ("4+3", "5", False), ("4+1", "4+3", True)],
)
def test_pluses_are_dropped_on_both_sides(weapon, attacker, target, passes):
    assert works(weapon, f"--hd {attacker}", f"--hd {target}") is passes


@each_family
@pytest.mark.parametrize(
    ("attacker", "target", "passes"),
    [("1-1", "1", True), ("1-1", "2", False), ("1", "1-1", True), ("1/2", "1-1", False)],
)
def test_one_minus_one_counts_as_one(weapon, attacker, target, passes):
    assert works(weapon, f"--hd {attacker}", f"--hd {target}") is passes


@each_family
@pytest.mark.parametrize("attacker", ["--hd 1/2", '--class "normal man"'])
@pytest.mark.parametrize(("target", "passes"), [("--hd 1/2", True), ('--class "normal man"', True), ("--hd 1", False)])
def test_half_a_hit_die_and_a_normal_man_count_as_zero(weapon, attacker, target, passes):
    assert works(weapon, attacker, target) is passes


@each_family
@pytest.mark.parametrize("trait", ["incorporeal", "magic-only"])
def test_no_special_works_on_the_incorporeal_or_the_magic_only(weapon, trait):
    assert not works(weapon, target=f"--hd 1 --trait {trait}")


@pytest.mark.parametrize("weapon", ["sword +1", "mace +1"])
def test_a_magic_weapon_hurts_the_magic_only_but_gets_no_special(weapon):
    table = duel(weapon)
    table.do("add wraith --hd 1 --ac 6 --hp 30 --trait magic-only")
    assert not of(SpecialTried, table.do("attack Brom wraith 19 6"))
    assert table["wraith"]["hp"] == 23


@each_family
def test_only_the_pole_special_works_on_the_undead(weapon):
    assert works(weapon, target="--hd 1 --trait undead") is (weapon == "spear")


@pytest.mark.parametrize("weapon", ["hand axe", "spear"])
def test_silver_alone_blocks_neither_axe_nor_pole(weapon):
    assert works(weapon, target="--hd 1 --trait silver")


@pytest.mark.parametrize(("weapon", "dice"), [("silver dagger", "6"), ("sword +1", "6"), ("mace +1", "6 1 1")])
def test_silver_alone_blocks_neither_wounds_nor_knockouts(weapon, dice):
    table = duel(weapon)
    table.do("add wererat --hd 3 --ac 7 --hp 30 --trait silver")
    assert only(SpecialTried, table.do(f"attack Brom wererat 19 {dice}")).succeeded


@each_family
@pytest.mark.parametrize("setting", ["on", "off"])
def test_monsters_with_weapons_get_specials_unless_monster_specials_is_off(weapon, setting):
    assert works(weapon, "--hd 3", settings=[f"monster_specials={setting}"]) is (setting == "on")


@each_family
def test_characters_keep_their_specials_when_monster_specials_is_off(weapon):
    assert works(weapon, settings=["monster_specials=off"])


@pytest.mark.parametrize(
    ("weapon", "setting"),
    [("hand axe", "axe_bonus"), ("sword", "bleeding"), ("mace", "knockout"), ("spear", "pole_initiative")],
)
def test_each_special_has_a_switch_of_its_own(weapon, setting):
    for other in ("hand axe", "sword", "mace", "spear"):
        assert works(other, settings=[f"{setting}=off"]) is (other != weapon)


@each_family
@pytest.mark.parametrize("rules", ["bx", "odd", "odd-renaissance", "whitebox"])
def test_the_plain_presets_have_no_specials(weapon, rules):
    assert not works(weapon, rules=rules)


@pytest.mark.parametrize(("means", "top"), [("--damage 1d6", 6), ("", 2)])
def test_claws_teeth_and_fists_have_no_special(means, top):
    table = Table("bx-weapons", given=f"add bear --hd 4 --hp 20 {means}\nadd Sly --class thief --hp 20")
    assert not of(SpecialTried | WoundOpened | KnockedOut, table.do(f"attack bear Sly 19 {top}"))
    assert table["Sly"]["hp"] == 20 - top


@pytest.mark.parametrize(("weapon", "top"), [("dagger", 4), ("short sword", 6), ("sword", 8), ("two-handed sword", 10)])
@pytest.mark.parametrize("short_by", [0, 1])
def test_the_top_face_is_the_highest_roll_whatever_the_die(weapon, top, short_by):
    tried = only(SpecialTried, duel(weapon, "damage=variable").do(f"attack Brom orc 19 {top - short_by}"))
    assert tried.succeeded is (short_by == 0)
    assert tried.chance / CERTAIN == pytest.approx(1 / top)


@pytest.mark.parametrize(("faces", "top"), [("4 4", True), ("4 3", False), ("3 4", False)])
def test_with_several_damage_dice_all_must_show_their_highest(faces, top):
    tried = only(SpecialTried, duel("sword").do(f"attack Brom orc 19 {faces} --damage 2d4"))
    assert (tried.succeeded, tried.chance) == (top, CERTAIN // 16)


@pytest.mark.parametrize(("strength", "face", "top"), [(18, 5, False), (13, 5, False), (3, 6, True)])
def test_the_top_face_is_read_before_any_modifier(strength, face, top):
    table = duel("sword", brom=f"--str {strength}")
    assert only(SpecialTried, table.do(f"attack Brom orc 20 {face}")).succeeded is top


@pytest.mark.parametrize(("faces", "top"), [("6 1", True), ("1 6", True), ("5 5", False)])
def test_with_two_weapons_the_kept_die_decides(faces, top):
    tried = only(SpecialTried, duel("sword", brom="--offhand dagger").do(f"attack Brom orc 19 {faces}"))
    assert tried.succeeded is top
    assert tried.chance / CERTAIN == pytest.approx(11 / 36)


@pytest.mark.parametrize(
    ("main", "second", "more", "special"), [("sword", "mace", "", "bleed"), ("mace", "sword", "20", "knockout")]
)
def test_with_two_weapons_the_special_is_the_main_weapons(main, second, more, special):
    events = duel(main, brom=f"--offhand {second}").do(f"attack Brom orc 19 6 6 {more}")
    assert only(SpecialTried, events).special == special


@pytest.mark.parametrize("weapon", ["sword", "mace"])
def test_a_blow_that_kills_sets_off_neither_bleeding_nor_a_knockout(weapon):
    events = duel(weapon, hp=6).do("attack Brom orc 19 6")
    assert of(Died, events)
    assert not of(SpecialTried | WoundOpened | KnockedOut, events)


@pytest.mark.parametrize("weapon", ["sword", "mace"])
@pytest.mark.parametrize(
    ("brom", "options", "hp", "attempts"),
    [
        ("", "", 6, 0),
        ("", "", 7, 1),
        ("--str 13", "", 7, 0),
        ("--str 13", "", 8, 1),
        ("", "--times 2", 12, 0),
        ("", "--times 2", 13, 1),
    ],
)
def test_a_damage_roll_is_an_attempt_only_if_the_top_face_would_not_kill(weapon, brom, options, hp, attempts):
    assert len(of(SpecialTried, duel(weapon, brom=brom, hp=hp).do(f"attack Brom orc 19 1 {options}"))) == attempts


@pytest.mark.parametrize("weapon", ["sword", "mace"])
@pytest.mark.parametrize("line", ["attack Brom orc 2", "attack Brom ogre 19 6", "hurt orc 6 --by Brom"])
def test_a_miss_a_closed_gate_and_a_ruling_are_no_attempt(weapon, line):
    table = duel(weapon)
    table.do("add ogre --hd 4+1 --ac 5 --hp 30")
    assert not of(SpecialTried, table.do(line))


@pytest.mark.parametrize("weapon", ["sword", "mace"])
def test_announced_damage_hides_the_face_so_no_special_is_tried(weapon):
    table = duel(weapon)
    assert not of(SpecialTried | WoundOpened | KnockedOut, table.do("attack Brom orc hit =6"))
    assert table["orc"]["hp"] == 24
