"""Tests that powers are read as published adventures and GMs write them."""

import pytest

from ledger.core.phrases.effects import left_to_the_gm, ruled
from tests.support.table import Table

PARALYSIS = "paralysis: save against paralysis or paralysed for 2d4 turns (helpless)"
POISON = "poison: save against death or die"
STONE = "save against paralysis or petrified (helpless)"


def sheet(text):
    (one,) = Table("bx", given=f'meet it "AC 5, HD 3, {text}" --hp 9').state.on_stage.values()
    return one.sheet


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Att 1 x touch (1d4 + paralysis)", PARALYSIS),
        ("#AT 3, D 1-3/1-3/1-3, SA paralysis", PARALYSIS),
        ("Att 1 x touch (1d4 + paralysis for 1d6 rounds)", PARALYSIS.replace("2d4 turns", "1d6 rounds")),
        (
            "Att 2 x claw (1d3 + paralysis), ML 9. Paralysis: For 2d4 turns (save versus paralysis). "
            "Elves and creatures larger than ogres are unaffected.",
            f"{PARALYSIS}; spares elves and those larger than an ogre",
        ),
        ("Att 1 x bite (1d6 + poison)", POISON),
        ("Att 1 x bite (1d6 + save vs. poison or die)", POISON),
        ("Att 1 x bite (1d6), Special: poisonous bite", POISON),
        ("Att 1 x bite (1d6 + poison), Special: poison (+2 to save)", "poison: save against death at +2 or die"),
        ("Att 1 x bite (1d6 + poison), Special: poison, save at -2", "poison: save against death at −2 or die"),
        (
            "Att 1 x bite (1d6 + poison), ML 8. Poison: Causes death in 1 turn (save versus poison).",
            "poison: save against death or poisoned for 1 turn (then dies)",
        ),
        ("Att 1 x touch (1d6 + energy drain)", "drain: drains 1 level"),
        ("Att 1 x touch (1d8 + drain 2 levels)", "drain: drains 2 levels"),
        ("#AT 1, D 1-8, SA double energy drain", "drain: drains 2 levels"),
        ("Att 1 x beak (1d6 + turn to stone)", f"petrification: {STONE}"),
        ("Att 1 x bite (1d6), Special: petrifying gaze", f"gaze: {STONE}"),
        ("ML 10, Regenerate 3hp/round", "regenerates 3 a round"),
        ("#AT 3, D 1-6/1-6/1-10, Regenerate 3hp/round, ML 10", "regenerates 3 a round"),
        ("#AT 1, D 1-6, undead, ML 10", "immune to poison, charm and sleep"),
        ("#AT 1, D 1-6, only hit by magic weapons", "harmed only by magic"),
        ("Att 1 x bite (1d6), immune to fire, cold, ML 8", "immune to fire and cold"),
        ("#AT 1, D 1-4, paralysis, ML 8", PARALYSIS),
        ("Att 1 x touch (1d4), paralysis", PARALYSIS),
        ("#AT 1, D 1-4 plus poison", POISON),
        ("#AT 1, D energy drain", "drain: drains 1 level"),
        ("SD only hit by silver or magic weapons", "harmed only by silver or magic"),
        ("SD +1 or better weapon to hit", "harmed only by magic"),
        ("ML 12, undead", "immune to poison, charm and sleep"),
        ("Att 1 x bite (1d6), Special: immune to poison", "immune to poison"),
        ("Att 1 x bite (1d6), Special: immune to fire, poison, paralysis", "immune to fire, poison and paralysis"),
        ("Att 1 x bite (1d6) or breath (3d6 cold)", "breath: 3d6 cold damage, save against breath for half"),
        ("Special: breathes fire for 2d6, 3/day", "breath: 2d6 fire damage, save against breath for half; 3 a day"),
    ],
)
def test_a_phrase_is_ruled(text, expected):
    met = sheet(text)
    assert (ruled(met), left_to_the_gm(met)) == ([expected], [])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Att 1 x bite (1d6), Special: no poison", "no poison"),
        ("Att 1 x bite (1d6 + non-lethal poison)", "non-lethal poison"),
        ("Att 1 x bite (1d6 + blood drain)", "blood drain"),
        ("Att 1 x touch (1d4 + strength drain)", "strength drain"),
        ("Att 1 x touch (1d4 + drains 1 point of strength)", "strength"),
        ("Att 1 x touch (1d4 + drain), Special: drains 1d4 hp of blood each round", "blood"),
        ("Att 1 x touch (1d4 + drain), Special: strength drain", "strength drain"),
        ("Att 1 x bite (1d6 + poison), Special: poison causes sleep for 2d4 turns", "sleep"),
        ("Att 1 x bite (1d6 + poison (2d6 damage))", "2d6"),
        ("Att 1 x bite (1d6), Special: poison, but only on a 20", "only on a 20"),
        ("Att 1 x bite (1d6), Special: poison; save or sleep", "sleep"),
        ("Att 1 x bite (1d6), Special: immune to illusions, poison, paralysis", "illusions, poison, paralysis"),
        ("Att 1 x bite (1d6), Special: +2 to saves vs. poison", "+2"),
        ("Att 1 x bite (1d6), Special: +2 save vs poison", "+2"),
        ("Att 1 x bite (1d6), Special: cures disease, poison", "cures"),
        ("Att 1 x bite (1d6), Special: not undead", "not undead"),
        ("Att 1 x bite (1d6), Special: poison gas", "poison gas"),
        ("Special: regenerates 1 hp per turn", "per turn"),
        ("Special: regenerates 2, only in water", "in water"),
        ("SD +2 or better weapon to hit", "+2"),
        ("Att 1 x bite (1d6) or breath", "breath"),
        ("Att 1 x bite (1d6 + poison), Treasure Type B. Poison: Causes sleep.", "sleep"),
        ("Special: swallow: on a 20", "swallow: on a 20"),
    ],
)
def test_what_is_not_wholly_understood_is_a_reminder(text, said):
    met = sheet(text)
    assert ruled(met) == []
    assert said in "; ".join(left_to_the_gm(met))


def test_a_paragraph_headed_undead_gives_the_trait():
    met = sheet("ML 12. Undead: Silent until it strikes.")
    assert (met.traits, left_to_the_gm(met)) == (("undead",), ["undead: Silent until it strikes"])


def test_poison_among_the_treasure_is_no_power():
    met = sheet("Att 1 x bite (1d6), Treasure: 20 gp, poison")
    assert (ruled(met), left_to_the_gm(met)) == ([], [])
    assert "poison" in met.remarks


@pytest.mark.parametrize(
    ("text", "bearers"),
    [
        ("Att 2 x claw (1d4), 1 x sting (1d4), Special: poison", ["sting"]),
        ("Att 2 x claw (1d4), 1 x bite (1d4), Special: paralysis", ["claw", "bite"]),
        ("Att 2 x claw (1d4 + special), 1 x bite (1d4), Special: paralysis", ["claw"]),
        ("Att 1 x bite (1d4), 1 x sting (1d4), Special: poison", []),
    ],
)
def test_a_power_that_no_attack_names_finds_its_blow(text, bearers):
    met = sheet(text)
    assert [strike.name for strike in met.strikes if strike.on_hit] == bearers
    assert len(ruled(met)) == 1


@pytest.mark.parametrize("dice", ["1d0", "0d6", "2000d6"])
def test_a_breath_with_impossible_dice_does_not_stop_the_monster_being_met(gm, dice):
    gm.play(f'init\nmeet hag "AC 5, HD 3, Att 1 x bite (1d4), Special: breath {dice} fire" --hp 4')
    assert dice in gm("status hag")
