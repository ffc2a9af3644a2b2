import pytest

from ledger.kernel.refusal import Refusal
from ledger.model.combatant import HitDice
from ledger.readers.stat_lines.reading import read_stat_block


def routines(text):
    """Return the routines in short form, such as "2 claws 1d4 <poison>, 1 bite 1d6 OR 1 breath"."""

    def said(attack):
        words = [str(attack.count), attack.name, attack.damage, *(f"<{rider}>" for rider in attack.riders)]
        return " ".join(filter(None, words))

    return " OR ".join(", ".join(map(said, each)) for each in read_stat_block(f"AC 5, HD 2, {text}").routines)


def rows(table):
    return [[cell.strip() for cell in line.split(" | ")] for line in table.strip().splitlines()]


ATTACKS = """
#At 2 paws, 1 bite, Dam 1d8 bite, 1d3 paw | 2 paws 1d3, 1 bite 1d8
#At 2 hooves, 1 horn, Dam 1d6 + 1 hoof, 1 point horn | 2 hooves 1d6+1, 1 horn 1
#At 1 bite + coil, Dam 1d4 bite, 2d4 coil | 1 bite 1d4 <coil 2d4>
#At 1 bite + coil, Dam 1d4 + 2d4 | 1 bite 1d4 <coil 2d4>
#At 1 bite + coil, Dam 1d4/2d4 | 1 bite 1d4 <coil 2d4>
#At 1 bite + 1 sting, Dam 1d6 + 1d4 | 1 bite 1d6, 1 sting 1d4
#At 1 bite, Dam 1d4 + 5% chance of fever | 1 bite 1d4 <5% chance of fever>
#At 1 bite, Dam 1d6 + 1d4/round | 1 bite 1d6 <1d4/round>
#At 2 slams, Dam 1d10, sticks to blades | 2 slams 1d10 <sticks to blades>
#At 2 claws/1 bite, Dam 1d3/1d3/1d6, all plus chill | 2 claws 1d3 <chill>, 1 bite 1d6 <chill>
#At 1 weapon, Dam 2d4 or by weapon +1 | 1 weapon 2d4 <by weapon +1>
#At 1 tusk/snout, Dam 2d6 | 1 tusk/snout 2d6
#At 1 tusk/snout, Dam 2d6/1d4 | 1 tusk 2d6, 1 snout 1d4
#At 1 touch, Dam Energy drain (1 level) | 1 touch <energy drain (1 level)>
#At 1 bite or 1 kick, Dam 1d8/2d4 | 1 bite 1d8 OR 1 kick 2d4
#At 1 bite or 1 kick, Dam 1d8 | 1 bite 1d8 OR 1 kick 1d8
#At 1 bite or 1 gaze, Dam 1d8 | 1 bite 1d8 OR 1 gaze
#At 1 bite or breath, 1 tail, Dam 2d8 or breath/1d6 | 1 bite 2d8, 1 tail 1d6 OR 1 breath, 1 tail 1d6
#At 2 barbs, 1 lash, Dam 1 barb, 1d6 + 1 lash | 2 barbs 1, 1 lash 1d6+1
#At 2 claws, 1 bite, Dam 1d3 claw, 1d10 bite, 2d6 hug | 2 claws 1d3, 1 bite 1d10 <hug 2d6>
#At 1 bite or 1 weapon, Dam 1d4 bite, 1d6 or by weapon | 1 bite 1d4 OR 1 weapon 1d6
#At 1 bite, 1 tail or 1 horn, 1 tail, Dam 1d8 bite, 1 tail, 1d4 horn | 1 bite 1d8, 1 tail 1 OR 1 horn 1d4, 1 tail 1
#AT 2; D 1 each | 2 1
#AT 1; D one point | 1 1
#AT 1; D 1d6 x 10 | 1 1d6×10
#AT 3; D 1-4 x2/1-8 | 2 1d4, 1 1d8
#AT 1; D 1-6 plus save vs poison or die | 1 1d6 <save vs poison or die>
#AT 1; D Spear | 1 spear
#AT 3 (1d4/1d4/1d8) | 2 1d4, 1 1d8
#AT 2 claws/1 bite, 1d4/1d4/1d6 | 2 claws 1d4, 1 bite 1d6
#AT 1; 1d8 | 1 1d8
#AT 1 bite, Hurt: 1d8 | 1 bite 1d8
#AT 1, ML 7, Damg 1d8 | 1 1d8
2 claws (1d4), bite (1d8), ML 7 | 2 claws 1d4, 1 bite 1d8
Att 2 x claw (1d4), 1 x bite (2d8) OR 1 x breath | 2 claw 1d4, 1 bite 2d8 OR 1 breath
Att 2 x weapon (1d6 or weapon) OR 4 x weapon (1d6 or weapon) | 2 weapon 1d6 OR 4 weapon 1d6
Att 1 x paw (1d4), [1 x bite (1d8) or 1 x horn (1d6)] | 1 paw 1d4, 1 bite 1d8 OR 1 paw 1d4, 1 horn 1d6
Att 1 x paw (1d4), 1 x beak or horn (1d6) | 1 paw 1d4, 1 beak 1d6 OR 1 paw 1d4, 1 horn 1d6
Att 1 x fist (3d10 + 1d10 heat + energy drain) | 1 fist 3d10 <1d10 heat> <energy drain>
Att 1 x tongue/bite (2d4) | 1 tongue/bite 2d4
Att 1 × ram (1d4 × 2) | 1 ram 1d4×2
Att 2 claws (1d4 x2) | 2 claws 1d4
Att claw/claw/bite (1d3/1d3/1d6) | 2 claw 1d3, 1 bite 1d6
Att 2 claws at 1d4 each, bite for 1d6 damage | 2 claws 1d4, 1 bite 1d6
Att bite +3 (1d6) | 1 bite 1d6 <+3 to hit>
Att gaze (1d4 turns of sleep) | 1 gaze <1d4 turns of sleep>
"""


@pytest.mark.parametrize(("text", "read"), rows(ATTACKS))
def test_each_attack_gets_its_own_damage_and_riders(text, read):
    assert routines(text) == read


@pytest.mark.parametrize(
    "words",
    [
        "S 12, I 9, W 10, D 15, C 12, Ch 8",
        "D 15",
        "never attacks alone",
        "Attacks on sight",
        "Timid: never attacks alone",
        "Special: attacks 2 foes, AC 2 when curled, regenerates 3 hp per round",
        "Special: +1 to hit at night, +2 to hit from behind",
        "takes half damage from fire",
        "Damage it deals heals slowly",
        "save vs poison or sleep",
        "surprises on 1-4",
        "Habitat: swamp",
    ],
)
@pytest.mark.parametrize("line", ["AC 5, HD 2", "AC 5, HD 2, Att 1 x bite (1d6)", "AC 5; HD 2; #AT 1; D 1-8; ML 7"])
@pytest.mark.parametrize("separator", ["; ", ". ", "\n"])
def test_prose_and_ability_scores_are_kept_and_change_nothing(line, separator, words):
    plain, block = read_stat_block(line), read_stat_block(line + separator + words)
    assert vars(block) | {"kept": ()} == vars(plain) and [str(each) for each in block.kept] == [words]


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("AC 7, HD 1d2 hp", {"hit_dice": HitDice(0), "hp": ("1d2",)}),
        ("AC 7, HD 1 Hit Point*", {"hit_dice": HitDice(0), "hp": ("1",), "stars": 1}),
        ("AC 7, HD 1-4 hit points, hp 3", {"hit_dice": HitDice(0), "hp": ("3",)}),
        ("AC 7, 2 HD, 9 hp", {"hit_dice": HitDice(2), "hp": ("9",)}),
        ("AC 7, HD 1, hp 4, 5 and 3", {"hp": ("4", "5", "3")}),
        ("**AC** 7, **HD** 3** (13hp), **ML** 8", {"stars": 2, "hp": ("13",), "morale": 8}),
        ("Bob (Ftr4): AC 4", {"class_name": "fighter", "level": 4}),
        ("AC 4; Class: Cleric; Level: 5", {"class_name": "cleric", "level": 5}),
        ("AC 4; F4/MU4", {"class_name": None}),
        ("HD 4; CL/XP 4/120", {"xp": 120}),
    ],
)
def test_figures(text, figures):
    block = read_stat_block(text)
    assert {field: getattr(block, field) for field in figures} == figures


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("| AC | HD |\n|---|---|\n| 5 | 3 |\n| 6 | 2 |", "one monster at a time"),
        ("| Armor Class | 5 | 6 |\n| Hit Dice | 3 | 4 |", "one monster at a time"),
        ("AC 6, HD 1, Special: sly. Ogre: AC 5, HD 4", "one monster at a time"),
        ("AC 5, HD 2, Att 5-12 bites (1d6)", "varies"),
        ("AC 5, HD 2, ML 7, Hurt 1d8", "could be the damage"),
        ("AC 5, HD 2, hp 2, 3x4", "Cannot read"),
        ("AC 5, HD 2, Att 2 claws (1d4/1d4/1d6)", "do not match"),
    ],
)
def test_what_is_in_doubt_is_refused(text, said):
    with pytest.raises(Refusal, match=said):
        read_stat_block(text)


def test_what_gives_no_figure_is_kept_under_its_label():
    block = read_stat_block("Bob: HD 4; MV 90' (30'); NA 1d6 (2d6)")
    assert [block.text_of(kind) for kind in ("name", "move", "appearing")] == ["Bob", "90' (30')", "1d6 (2d6)"]
    assert block.routines == ()
