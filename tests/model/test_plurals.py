import pytest

from ledger.model.words import counted, plural, plurals, singular

PAIRS = """ghoul/ghouls, giant rat/giant rats, torch/torches, lich/liches, watchman/watchmen, wolf/wolves, elf/elves,
dwarf/dwarves, thief/thieves, harpy/harpies, mouse/mice, cyclops/cyclopes, man-at-arms/men-at-arms, zombie/zombies,
pixie/pixies, mummy/mummies, monkey/monkeys, horse/horses, battle axe/battle axes, fox/foxes, ox/oxen, box/boxes,
human/humans, shaman/shamans, lizard man/lizard men, flask of oil/flasks of oil, cutlass/cutlasses, knife/knives,
chief/chiefs, slave/slaves, glove/gloves, fungus/fungi, walrus/walruses, tortoise/tortoises, sheep/sheep, die/dice,
monarch/monarchs, hero/heroes, ogre/ogres, Dire Wolf/Dire Wolves, ORC/ORCS, ration (iron)/rations (iron),
will-o'-wisp/will-o'-wisps, djinni/djinn, leech/leeches, house/houses, bronze/bronzes, Man/Men"""


@pytest.mark.parametrize(("one", "many"), [pair.strip().split("/") for pair in PAIRS.split(",")])
def test_a_noun_goes_both_ways_and_a_singular_stays(one, many):
    assert (plural(one), singular(many), singular(one)) == (many, one, one)


@pytest.mark.parametrize(("one", "other"), [("dwarf", "dwarfs"), ("medusa", "medusae"), ("brother", "brethren")])
def test_a_less_usual_plural_is_known_too(one, other):
    assert other in plurals(one)[1:]
    assert singular(other) == one


@pytest.mark.parametrize(
    ("number", "noun", "text"), [(1, "torch", "1 torch"), (0, "foe", "0 foes"), (1200, "entry", "1,200 entries")]
)
def test_a_count_takes_the_right_plural(number, noun, text):
    assert counted(number, noun) == text
