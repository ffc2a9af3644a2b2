import pytest
from msgspec.structs import replace

from ledger.core.dice_supply import DiceSupply
from ledger.core.mark_rules import rules_for
from ledger.game.deciding import decide
from ledger.game.effects.conditions import Marked
from ledger.game.effects.unapplied import Reminded, Spared
from ledger.game.spells.cast import SpellCast
from ledger.grammar.completion import completions
from ledger.model.book import EffectClauses
from ledger.model.effects import Effect, Quota, Span
from ledger.model.standing import Condition
from ledger.readers.book import spells
from ledger.readers.catalogue.entries import built_in
from ledger.readers.effects import building, effects
from tests.support.table import Table, of, only

STAGE = """
add Mira --class magic-user --level 14 --hp 30
add Odo --class cleric --level 14 --hp 30
add Wat --class cleric --level 2 --hp 8
add Nim --class thief --hp 5
meet orc --count 2 --hp 200
"""


@pytest.fixture(scope="module")
def table():
    return Table("bx", given=STAGE)


def test_every_spell_can_be_cast_and_none_is_silent():
    table, count = Table("bx", given=STAGE), 0
    for entry in built_in("spells"):
        for spell in spells.versions(table.state, entry):
            command = table.resolve(f"cast {'Odo' if spell.list == 'cleric' else 'Mira'} {spell.name} orc1")[1].command
            assert command.spell == spell
            events = decide(table.state, command, DiceSupply("9.1", [], tool=lambda roll, die, sides: 1), 9).events
            assert only(SpellCast, events).spell == spell.name
            assert spell.effect or spell.brings or of(Reminded, events), spell.name
            if spell.effect and spell.effect.condition and not of(Spared, events):
                assert of(Marked, events)[0].who == command.targets[0]
            count += 1
    assert count == 106 + 16  # With the reversed.


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (
            "1d6 fire damage per level; save vs. spells for half",
            {"damage": "{level}d6", "kind": "fire", "save": "spells", "half": True},
        ),
        ("heals 1d6+1, or ends paralyzed", {"heal": "1d6+1", "ends": ("paralysed",)}),
        ("Save against poison at −2 or die.", {"kind": "poison", "save": "death", "save_mod": -2, "kills": True}),
        (
            "+1 to hit and -1 damage for 6 turns + 1 a level",
            {"condition": Condition("x", rules=rules_for(mod=1, damage_mod=-1)), "lasts": Span("6+{level}", "turns")},
        ),
        ("1 turn a level", {"condition": Condition("x"), "lasts": Span("{level}", "turns")}),
        (
            "marked dazed for an hour, AC 2 worse",
            {"condition": Condition("dazed", rules=rules_for(ac_mod=-2)), "lasts": Span("1", "hours")},
        ),
        (
            "asleep; 2d8 HD, none above 4 HD; spares undead, elves and dwarves",
            {
                "kind": "sleep",
                "condition": Condition("asleep", helpless=True),
                "quota": Quota("2d8", 4),
                "spares": ("undead", "elf", "dwarf"),
            },
        ),
    ],
)
def test_phrases_are_read(text, fields):
    reading = effects.read_clauses(effects.clauses(text))
    assert not reading.left
    assert building.build_effect(reading.figures, "x") == Effect(magic=True, **fields)


@pytest.mark.parametrize("text", ["1d6 damage, but only at night", "1d6 damage or heals 1d6", "1d6 damage, 2d6 damage"])
def test_a_clause_that_is_partly_understood_is_left_whole(text):
    assert effects.read_clauses([text]) == EffectClauses(left=(text,))


@pytest.mark.parametrize(
    ("line", "name", "level", "targets"),
    [
        ("mira fireball orcs", "fire ball", 3, 2),
        ('odo "cure light"', "cure light wounds", 1, 0),
        ("odo cure light wounds nim 2", "cure light wounds", 1, 1),
        ("wat cure nim", "cure light wounds", 1, 1),
        ("mira magic missile orc1 orc2", "magic missile", 1, 2),
        ("mira light n", "light", 1, 1),
        ("odo hold orc1", "hold person", 2, 1),
        ("mira hold person orc1", "hold person", 3, 1),
        ("odo prot evil 10' radius", "protection from evil 10 ft radius", 4, 0),
    ],
)
def test_names_match_as_typed(table, line, name, level, targets):
    command = table.resolve(f"cast {line}")[1].command
    assert (command.spell.name, command.spell.level, len(command.targets)) == (name, level, targets)


@pytest.mark.parametrize(
    "words",
    [
        "sleep sleep magic missile, web",
        "sleep×2 magic missile web",
        "2 x sleep, missile and web",
        'sleep x2 "magic missile" web',
    ],
)
def test_a_list_is_read_as_typed(table, words):
    chosen = table.resolve(f"prepare mira {words}")[1].command.spells
    assert [each.name for each in chosen] == ["sleep", "sleep", "magic missile", "web"]


def test_refusals_say_why(table):
    assert "cure serious wounds" in table.refused("cast odo cure nim")
    assert 'Did you mean "sleep"' in table.refused("cast mira slep orcs")
    assert "magic-user's spell" in table.refused("cast odo sleep orcs")
    assert "no spells" in Table("olde", given="add Brom --brawn 8 --finesse 6 --hp 9").refused("cast brom sleep")


def test_a_spell_completes_and_then_its_targets(table):
    assert completions("cast mira", "magic-m", lambda: table.state) == ["magic-missile"]
    assert completions("cast mira sleep", "ni", lambda: table.state) == ["Nim"]


@pytest.mark.parametrize(
    "text",
    ["paralysis 1d4 turns, spares elves", "poison, onset 1d6 turns", "save against spells or asleep for 1d4 turns"],
)
def test_a_spell_and_a_monster_read_the_same_words_alike(text):
    spell = building.build_effect(effects.read_clauses([text]).figures, "x")
    table = Table("bx", given=f'meet hag "AC 5, HD 2, Att 1 x claw (1d4 + {text})" --hp 5')
    (hag,) = table.state.on_stage.values()
    assert [power.effect for power in hag.sheet.strikes[0].on_hit] == [replace(spell, magic=False)]


def test_a_monsters_power_may_have_a_name_of_its_own():
    line = "AC 5, HD 2, Special: song: save against spells or charmed, 3 a day; charge: +2 to hit"
    (siren,) = Table("bx", given=f'meet siren "{line}" --hp 5').state.on_stage.values()
    song, charge = siren.sheet.powers
    assert (song.name, song.effect.save, song.effect.condition.charmed, song.a_day) == ("song", "spells", True, 3)
    assert (charge.effect, charge.reminder) == (None, "+2 to hit")
