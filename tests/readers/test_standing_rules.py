"""Reading a GM's rules: the ways that they are written, their refusals, and their limits."""

from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from ledger.core.presets import preset
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.facts import Is
from ledger.readers.rules import library, sections
from ledger.readers.rules.parts import read_part, split_line
from ledger.readers.rules.text import usual_form
from ledger.standing import wording
from ledger.standing.words import FLAGS
from tests.support.random_rules import any_rule
from tests.support.sizes import sized

EXTENDS = 'extends = "house"\n'
NAMES = sections.names_for(preset("house"), ())


def read(line):
    return replace(read_part(split_line(line), "ours", NAMES), text="")


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("when hit, if natural 20: double damage", "When Hit if Nat 20 : Double Damage."),
        ("when hit, if natural >= 19: +1 damage", "when hit, if natural is 19 or more: +1 to damage"),
        ("when hit, if natural >= 19: damage x 3", "when hit, if natural 19+: damage ×3"),
        ("when attack, if not has shield: -1 to hit", "when attack, if doesn’t have a shield: −1 to attack"),
        ("when attack, if target is undead: +1 to hit", "when attack, if the foe is undead: +1 to hit"),
        ("when attack, if is elf or is dwarf: +1 to hit", "when attack, if is an elf or a dwarf: +1 to hit"),
        ("when attacked, if has armour: AC 1 better", "when attacked, if has armor: AC 1 better"),
        ("when hurt, if attacker is undead: half damage", "when hurt, if target is undead: half damage"),
        ("when blow over, if missed: lose 1 round", "when miss: lose their next turn"),
        ("when blow over, if natural 1: lose 1 round", "when blow over, if natural 1: loses a turn"),
        ("when blow over: target takes 1 damage", "when blow over: 1 damage"),
        ("when after hit: self takes 1 damage", "when after hit: take 1 damage"),
        ("when hit: target marked prone, AC 2 worse for 1 round", "when hit: marked prone, AC 2 worse for 1 round"),
        ("when hurt, if hp < max hp / 2: -1 damage", "when hurt, if hp below half: take 1 less damage"),
        ("when attack, if target level <= 1: +1 to hit", "when attack, if target has 1 HD or less: +1 to hit"),
        ("when hit: +1 x (level / 3) damage", "when hit: +1 damage per 3 levels"),
        ("when check, may, once a day, if save: best of two", "may, when check, if save, once a day: best of two"),
        ("when down: if fails save against death: die; else: survive", "when down: save against death or die"),
        ("when hurt, 1 a round: no damage", "when hurt, once per round: no damage"),
        ("when down, if passes save against death: survive", "when down, if makes a save vs. death: cancel death"),
    ],
)
def test_a_rule_may_be_written_in_several_ways(usual, other):
    assert read(other) == read(usual)


def test_no_name_in_the_book_or_the_tables_takes_the_place_of_a_word():
    for key, word in FLAGS.items():
        when = word.moments[0] if word.moments else "hit"
        for form in (usual_form(each) for each in word.forms.split("|") if "{" not in each):
            assert read(f"when {when}, if {form}: remind 'x'").facts == (Is(key),), form


def test_a_rule_on_one_line_keeps_all_its_pieces():
    line = "when use 'bind up', twice a day, if not in a fight; has 'luck': remind 'if so: tell them'"
    assert str(split_line(line)) == line
    assert split_line("when hit, if natural 20: die").if_ == "natural 20"


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        (
            "when hit, if natural 20; target is undead or has shield: double damage",
            "When someone has hit, and damage is still to be rolled, if the attack die is 20 and (the target is undead"
            " or they have a shield): double damage.",
        ),
        (
            "when hurt, may, once a day, if attacker is not large: no damage; attacker takes 1d4 fire damage",
            "When someone is about to take damage, from anything, if the attacker is not large, if they choose, once a"
            " day: no damage; the attacker takes 1d4 fire damage.",
        ),
    ],
)
def test_a_rule_is_read_back_as_a_sentence(line, sentence):
    assert wording.sentence(read(line)) == sentence


@pytest.mark.parametrize(
    ("keys", "line", "words"),
    [
        ('when = "hti"\nthen = "die"', 6, 'Did you mean "hit"'),
        ('when = "hit"\nif = "has sheild"\nthen = "die"', 7, 'Did you mean "shield"'),
        ('when = "hit"\nif = "target is undaed"\nthen = "die"', 7, 'Did you mean "undead"'),
        ('when = "hit"\nthen = "duble damage"', 7, 'Did you mean "double"'),
        ('when = "hit"\nthne = "die"', 7, 'Did you mean "then"'),
        ('when = "round"\nthen = "+1 to hit"', 7, 'It is for when = "attack"'),
        ('when = "attack"\nif = "natural 20"\nthen = "+1 to hit"', 7, "is not known"),
        ('when = "hit"\nif = "uphill"\nthen = "die"', 7, "[circumstances]"),
        ('when = "hit"\nthen = "roll 1d6; 1: die; 3: die"', 7, "no gaps"),
        ('when = "down"\nif = "hp > -10"\nthen = "survive"', 7, "excess"),
        ('when = "down"\nif = "fails save against death"\nthen = "die"', 8, "survive"),
        ('when = "attacked"\nthen = "-1 AC"', 7, "better"),
        ('when = "hit"\nthen = "lose 2 turns"', 7, "ten minutes"),
        ('when = "hit"\nthen = "marked prone"', 7, "who is marked"),
        ('when = "hit"\nif = "target is an attack"\nthen = "die"', 7, "no fact"),
        ('when = "hit"\nthen = "(die"', 7, "brackets"),
        ('when = "hit"\nlimit = "99 a round"\nthen = "die"', 7, f"1 to {limits.RULE_USES}"),
        ('when = "hit"\nthen = "__import__(os).system(x)"', 7, "There is no word"),
    ],
)
def test_a_faulty_rule_is_refused_with_its_line_and_nothing_is_loaded(gm, keys, line, words):
    gm("init")
    Path("ours.toml").write_text(f'{EXTENDS}[rules.good]\nwhen = "hit"\nthen = "+1 damage"\n[rules.bad]\n{keys}\n')
    message = gm.refused("rules load ours.toml")
    assert f"line {line}" in message
    assert words in message


@pytest.mark.parametrize(
    "text",
    [
        "".join(f'[rules.r{n}]\nwhen = "hit"\nthen = "die"\n' for n in range(limits.RULES + 1)),
        '[[rules.r]]\nwhen = "hit"\nthen = "die"\n' * (limits.RULE_PARTS + 1),
        f'[rules.r]\nwhen = "hit"\nthen = "{"die; " * limits.RULE_LENGTH}"',
        f'[rules.r]\nwhen = "hit"\nthen = "{"(" * 50}die{")" * 50}"',
        f'[rules.r]\nwhen = "hit"\nthen = "+1{" + 1" * 90} damage"',
        f'[rules.r]\nwhen = "hit"\nif = "{"hit or " * 50}hit"\nthen = "die"',
    ],
    ids=["rules", "parts", "length", "brackets", "signs", "choices"],
)
def test_the_number_and_size_of_rules_is_limited(gm, text):
    gm("init")
    Path("ours.toml").write_text(EXTENDS + text)
    assert "limit" in gm.refused("rules load ours.toml")


@pytest.mark.parametrize("seed", range(sized(4, 100)))
def test_a_mangled_rule_is_read_or_refused(seed):
    random = Random(seed)
    lines = [str(part) for rule in library.rules().values() for part in rule.parts]
    lines += [str(any_rule(random, NAMES)) for _ in range(30)]
    scraps = [*" ".join(lines).split(), *"();:,'\"-+*/%×\n\x00\ue000é", "9" * 30, "1d0", "0d6", "d%", "1d6!", "/ 0"]
    outcomes = set()
    for _ in range(120):
        words = random.choice(lines).split(" ")
        for _ in range(random.randint(1, 3)):
            at = random.randint(2, max(2, len(words)))
            words[at : at + random.randint(0, 2)] = random.sample(scraps, random.randint(0, 2))
        try:
            outcomes.add(bool(wording.sentence(read(" ".join(words)))))
        except Refusal:
            outcomes.add(False)
    assert outcomes == {True, False}
