"""Forms of stat line that are easy to misread in silence. The lines are made up."""

import pytest

from ledger.kernel.refusal import Refusal
from ledger.model.combatant import HitDice
from ledger.model.rulebook import Saves
from ledger.readers.stat_lines.reading import read_stat_block

BLOCK = "Armour Class 5 [14]\nHit Dice 4*\nAttacks 1 × claw (1d6)\n"


def routines(block):
    return " or ".join(
        ", ".join(" ".join(filter(None, [str(each.count), each.name, each.damage, *each.riders])) for each in routine)
        for routine in block.routines
    )


@pytest.mark.parametrize(
    "saves",
    [
        "Saves D12 R13 H14 B15 S16",
        "D12 R13 H14 B15 S16",
        "SV B15 D12 W13 P14 S16",
        "Saves: Death 12, Wands 13, Paralysis 14, Breath 15, Spells 16",
    ],
)
def test_saves_by_name_or_initial(saves):
    block = read_stat_block(f"AC 6, HD 2, {saves}; Att bite (1d6)")
    assert (block.saves, block.save_as, block.class_name, block.kept) == (Saves(12, 13, 14, 15, 16), None, None, ())


def test_too_few_initials_are_no_class_and_are_pointed_out():
    block = read_stat_block("AC 6, Saves D12 R13 H14")
    assert (block.saves, block.save_as, block.class_name) == (None, None, None)
    assert "not the five saves" in block.notes[0]


def test_a_line_in_dolmenwoods_form():
    block = read_stat_block("Level 2 AC 13 HP 2d8 (9) Saves D12 R13 H14 B15 S16 Att Bite (1d4) Morale 6")
    assert (block.hit_dice, block.ac, block.hp) == (HitDice(2), 6, ("9",))


@pytest.mark.parametrize(
    ("hd", "number", "is_a_level", "noted"),
    [(2, 2, True, True), (2, 16, False, False), (12, 3, False, False), (12, 12, False, True)],
)
def test_one_save_is_a_level_or_a_number_to_roll(hd, number, is_a_level, noted):
    block = read_stat_block(f"AC 6, HD {hd}, SV {number}")
    assert (block.save_as, block.saves) == ((f"fighter {number}", None) if is_a_level else (None, Saves(*[number] * 5)))
    assert bool(block.notes) == noted


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("#At 2 claws, 1 bite, Dam 1d3 claw, 1d6 bite, all plus poison", "2 claws 1d3 poison, 1 bite 1d6 poison"),
        ("#At 3, Dam 1-3/1-3/1-3 all + paralysis", "3 1d3 paralysis"),
        ("Att 2 x claw (1d3), bite (1d6); each with poison", "2 claw 1d3 poison, 1 bite 1d6 poison"),
        ("Att 2 x claw (1d3), bite (1d6) + poison (all)", "2 claw 1d3 poison, 1 bite 1d6 poison"),
        ("#AT 1; D 1-10, 1-6, or 1-4", "1 1d10 or 1 1d6 or 1 1d4"),
        ("Att axe (1d8), mace (1d6), or knife (1d4)", "1 axe 1d8 or 1 mace 1d6 or 1 knife 1d4"),
        ("Att 2 x claw (1d4), bite (1d6), or breath", "2 claw 1d4, 1 bite 1d6 or 1 breath"),
        ("Att axe (1d8) or mace (1d6), and bite (1d4)", "1 axe 1d8, 1 bite 1d4 or 1 mace 1d6, 1 bite 1d4"),
        ("#At 2, Dam 1d8 or 1d6, and 1d4", "1 1d8, 1 1d4 or 1 1d6, 1 1d4"),
        ("3×1d6 F5", "3 1d6"),
        # A count may follow the name.
        ("Att claws (2) (1d4)", "2 claws 1d4"),
        ("Att claws (2) 1d4", "2 claws 1d4"),
        ("Att claws (2): 1d4, bite (1): 1d6", "2 claws 1d4, 1 bite 1d6"),
        ("Att claws (2) for 1d4 each", "2 claws 1d4"),
        ("Att 2 claws (2) 1d4", "2 claws 1d4"),
        ("Att claw (2 × 1d4), bite (1d6)", "2 claw 1d4, 1 bite 1d6"),
        ("Att 2 claws (2x1d4)", "2 claws 1d4"),
        ("Att 2 claws, D 2 x 1d4", "2 claws 1d4"),
        ("Att sword (2 attacks) (1d8+1)", "2 sword 1d8+1"),
        ("Att sword (1d8, two attacks a round)", "2 sword 1d8"),
        ("Att bite (2)", "1 bite 2"),
        ("Att bite (1) + 1d4", "1 bite 1+1d4"),
        ("Att gaze (3 x 1d4 rounds)", "1 gaze 3 x 1d4 rounds"),
        # An attack that waits for others to hit is not made every round.
        ("Att hug (2d8 if both claws hit), claws (1d4/1d4)", "2 claws 1d4 hug 2d8 if both claws hit"),
        ("Att 2 claws, 1 hug, D 1d4/1d4/2d8 if both claws hit", "2 claws 1d4 hug 2d8 if both claws hit"),
        ("Att 2 paws (1d3), 2 rakes (1d4 when both paws hit)", "2 paws 1d3 2 x rakes 1d4 when both paws hit"),
        (
            "Att bite (1d6), 2 claws (1d4, if both claws hit it hugs)",
            "1 bite 1d6, 2 claws 1d4 if both claws hit it hugs",
        ),
    ],
)
def test_attacks(written, meant):
    assert routines(read_stat_block(f"HD 3 AC 6 {written}")) == meant


@pytest.mark.parametrize(
    "prose",
    [
        "Lurker: Waits under water (1d4 rounds)",
        "Dread of iron: Morale 6 when struck with iron",
        "Shell: AC 2 when curled up",
        "Tail: 1d6 damage to those behind",
        "Leader: 3 HD (15hp), saves as F3",
        "The chief has AC 3, HD 6, hp 30 and does 2d6 damage",
    ],
)
def test_prose_under_a_block_is_only_kept(prose):
    block = read_stat_block(f"{BLOCK}- {prose}.")
    assert (block.ac, block.hit_dice, block.hp, block.morale, block.save_as) == (5, HitDice(4), (), None, None)
    assert (routines(block), [*map(str, block.kept)]) == ("1 claw 1d6", [prose])


def test_a_statblock_keeps_its_actions_and_its_traits_give_no_figures():
    block = read_stat_block(
        "```statblock\nname: Reed stalker\nac: 6\nhit_dice: 3\npack: 1d6\n"
        "traits:\n  - name: Shy\n    desc: Morale 6 by day.\n"
        "actions:\n  - name: 2 x claw\n    desc: 1d4 damage\n  - name: Bite\n    desc: 'Hit: 5 (1d6 + 2) damage.'\n```"
    )
    assert (routines(block), block.morale) == ("2 claw 1d4, 1 bite 1d6+2", None)
    assert "Shy: Morale 6 by day" in block.text_of("special")


@pytest.mark.parametrize("body", ["a: &a [x, x]\nb: [*a, *a]", "ac: 6\n  hd: 3", "ac: [6"])
def test_a_statblock_that_is_not_plain_yaml_is_refused(body):
    with pytest.raises(Refusal, match="statblock"):
        read_stat_block(f"```statblock\n{body}\n```")


def test_deep_nesting_in_a_statblock_is_refused_for_its_limit():
    with pytest.raises(Refusal, match="lists inside lists"):
        read_stat_block(f"```statblock\nac: {'[' * 3000}\n```")


def test_a_point_of_damage_with_a_rider_may_come_first():
    block = read_stat_block("AC 5, HD 1, #At 1 claw, 1 barb, Dam 1 claw + poison, 1d3 barb")
    assert routines(block) == "1 claw 1 poison, 1 barb 1d3"


def with_an_action(name, said):
    return read_stat_block(f'```statblock\nac: 5\nhit_dice: 3\nactions:\n  - name: {name}\n    desc: "{said}"\n```')


@pytest.mark.parametrize(
    ("name", "said", "count"),
    [
        ("Claw", "2 x claw (1d4)", 2),
        ("Claw", "2 claws, 1d4 each", 2),
        ("Claw", "Two attacks, 1d4 damage each", 2),
        ("Claw", "It makes three claw attacks for 1d4 damage.", 3),
        ("2 x claw", "Two claws, 1d4 each", 2),
        ("Claw", "2 x 1d4", 2),
        ("Claw", "2x1d4", 2),
        ("Claw (2)", "1d4", 2),
        ("Claw", "Up to two targets. Hit: 2 (1d4) slashing damage.", 1),
    ],
)
def test_a_statblocks_action_takes_its_count_from_its_description(name, said, count):
    assert routines(with_an_action(name, said)) == f"{count} claw 1d4"


def test_the_words_before_an_actions_dice_are_kept():
    assert "Only from above" in with_an_action("Claw", "Only from above: 1d4 damage").text_of("special")
    assert not with_an_action("Claw", "Hit: 2 (1d4) slashing damage.").text_of("special")


@pytest.mark.parametrize(
    ("attacks", "cause"), [("2 claws (3) 1d6", "could be a count, or damage"), ("1 claw, D 2 x 1d4", "do not match")]
)
def test_two_counts_that_disagree_are_refused(attacks, cause):
    with pytest.raises(Refusal, match=cause):
        read_stat_block(f"AC 5, HD 3, Att {attacks}")


@pytest.mark.parametrize(
    ("multiattack", "claws"),
    [
        ("It makes two claw attacks and one bite attack.", 2),
        ("It makes three attacks: one with its bite and two with its claws.", 2),
        ("It makes two attacks.", 1),
    ],
)
def test_a_statblocks_multiattack_counts_its_actions(multiattack, claws):
    actions = {"Multiattack": multiattack, "Claw": "1d4", "Bite": "1d6", "Tail": "If both claws hit, 2d8"}
    listed = "".join(f'  - name: {name}\n    desc: "{said}"\n' for name, said in actions.items())
    block = read_stat_block(f"```statblock\nac: 5\nhit_dice: 3\nactions:\n{listed}```")
    assert routines(block) == f"{claws} claw 1d4, 1 bite 1d6"
    assert "If both claws hit, 2d8" in block.text_of("special")
