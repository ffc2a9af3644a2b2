"""One list of what someone has: counting, wearing, charges, curses, hands and load."""

import pytest

from ledger.game.harm import Damaged
from ledger.game.tallies import Tallied
from ledger.queries import status
from tests.support.table import Table

PARTY = """
add Brom --class fighter --hp 30 --wield sword --offhand shield
add Sly --class thief --hp 30 --wield dagger
add ghoul --hp 40
"""


@pytest.fixture
def table():
    return Table("bx", given=PARTY)


def things(table, name):
    return {each["name"]: each["count"] for each in table[name]["things"]}


def sheet(table, name):
    (one,) = [one for one in table.state.everyone if one.name == name]
    return "\n".join(line.text for line in status.sheet(table.state, one))


def test_a_tally_of_a_thing_is_its_count(table):
    table.do("tally sly arrows 20")
    table.do("give sly 5 arrows")
    table.do("tally sly kills -2")
    assert (table["Sly"]["items"], table["Sly"]["tallies"]) == ({"arrow": 25}, {"kills": -2})
    table.do("give sly 25 gp")
    table.do("tally sly xp 25")
    for word in ("arrows", "gp", "gold", "xp"):
        assert "has only" in table.refused(f"tally sly {word} -26")


def test_an_old_campaigns_tally_of_arrows_joins_their_count(table):
    table.do("give sly 4 arrows")
    table.state = Tallied(who="3.0", word="arrows", amount=20).apply(table.state)
    assert "24 arrows" in sheet(table, "Sly")
    assert "20 arrows" not in sheet(table, "Sly")
    table.do("give brom 24 arrows --from sly")
    assert (table["Sly"]["items"], table["Brom"]["items"]) == ({"arrow": 0}, {"arrow": 24})
    assert "arrow" not in sheet(table, "Sly")


def test_armour_counts_only_while_it_is_worn(table):
    table.do("give brom plate")
    assert (table["Brom"]["ac"], "only carried" in table.notes[0]) == (8, True)
    table.do("wear brom plate mail")
    assert table["Brom"]["ac"] == 2
    table.do("give brom leather armour")
    table.do("wear brom leather")
    assert (table["Brom"]["ac"], things(table, "Brom")["plate"]) == (6, 1)
    table.do("wear brom leather --off")
    assert table["Brom"]["ac"] == 8
    assert "held, not worn" in table.refused("wear brom shield")
    assert "no chain to wear" in table.refused("wear brom chain")


def test_a_rings_rules_are_borne_while_it_is_on(table):
    table.do("give brom 2 rings of protection")
    assert table["Brom"]["ac"] == 8
    table.do("wear brom ring")
    assert table["Brom"]["ac"] == 7
    assert table.do("save brom death 11")[-1].ruling.passed
    table.do("give sly 2 ring of protection --from brom")
    assert (table["Brom"]["ac"], table["Sly"]["ac"]) == (8, 9)


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("torch", "torch"),
        ("plate +1", "plate +1"),
        ("mace -1", "mace -1"),
        ("buckler", "buckler"),
        ("wand of cold --charges 3", "wand of cold"),
        ("staff of power --charges 3", "staff of power"),
        ('"sword +1 (undead)" --as "old sword"', "sword +1 (undead)"),
        ('potion of speed --as "red potion"', "potion of speed"),
        ('"ring of protection 5 ft radius"', "ring of protection 5 ft radius"),
    ],
)
def test_every_kind_of_thing_is_handed_over_whole_and_can_be_removed(table, given, name):
    table.do(f"give sly {given}")
    carried = table.state.on_stage["3.0"].hands.carried
    table.do(f'give brom 1 "{name}" --from sly')
    assert (things(table, "Sly"), things(table, "Brom")[name]) == ({"dagger": 1}, 1)
    assert table.state.on_stage["2.0"].hands.carried == carried
    table.do(f'give brom -1 "{name}"')
    assert things(table, "Brom") == {"sword": 1, "shield": 1}
    table.refused(f'give brom -1 "{name}"')


def test_what_add_gave_to_carry_or_wear_is_handed_over_too(table):
    table.do("add Odo --class cleric --hp 5 --armor chain --carry rope")
    table.do("give sly rope --from odo")
    table.do("give sly chain --from odo")
    assert (things(table, "Odo"), table["Odo"]["ac"]) == ({}, 9)
    assert things(table, "Sly") == {"dagger": 1, "rope": 1, "chain": 1}


def test_a_wand_spends_charges_and_stays_when_it_is_empty(table):
    table.do("give sly wand of cold -d charges=1,1")
    for _ in range(2):
        table.do("use sly wand of cold ghoul -d damage=1,1,1,1,1,1 -d save=1")
    assert table["ghoul"]["hp"] == 28
    assert "no charge left" in table.refused("use sly wand of cold ghoul")
    assert "wand of cold (0 charges)" in sheet(table, "Sly")


def test_a_scroll_is_used_up_once_it_is_counted(table):
    line = "cast sly shield --scroll"
    table.do(line)
    table.do("give sly scroll of shield")
    table.do(line)
    assert "no scrolls of shield left" in table.refused(line)


def test_a_swords_rules_come_with_it_into_the_hand(table):
    table.do('give brom "sword +1 (undead)" --as "old sword"')
    events = table.do('attack brom ghoul 10 3 --with "old sword"')
    assert [each.amount for each in events if isinstance(each, Damaged)] == [6]


def test_a_cursed_sword_sticks_from_its_first_blow_until_the_curse_is_removed(table):
    table.do('give sly "sword -1"')
    for weapon in ("sword", "dagger", "sword"):
        table.do(f"wield sly {weapon}")
    table.do("attack sly ghoul 2")
    for line in ("wield sly dagger", "drop sly", "give brom sword --from sly", "give sly -1 sword"):
        assert "cannot be rid" in table.refused(line)
    table.do("cast brom remove curse sly --scroll")
    table.do("drop sly")


def test_a_ring_of_weakness_stops_at_3(table):
    table.do("give sly ring of weakness")
    table.do("wear sly ring")
    for _ in range(6):
        table.do("round 1 2")
    assert table.state.on_stage["3.0"].sheet.strength == 3


def test_a_bow_must_be_had_and_puts_the_shield_aside(table):
    assert "Brom has no short bow" in table.refused("attack brom ghoul 2 --with shortbow")
    table.do("give brom shortbow")
    table.do("attack brom ghoul 2 --with shortbow")
    assert table["Brom"]["ac"] == 9
    table.do("wield brom --offhand shield")
    assert (table["Brom"]["ac"], things(table, "Brom")["shield"]) == (8, 1)


def test_a_cleric_is_told_of_a_holy_symbol_only_once_it_is_counted_at_none(table):
    table.do("add Odo --class cleric --hp 5")
    for line, noted in (("note x", False), ("give odo holy symbol", False), ("give odo -1 holy symbol", True)):
        table.do(line)
        table.do("turn odo ghoul 1 1 --force")
        assert any("holy symbol" in note for note in table.notes) == noted


@pytest.mark.parametrize(
    ("setting", "armor", "gold", "rate"),
    [
        ("off", "plate", 0, None),
        ("basic", "none", 399, 120),
        ("basic", "leather", 400, 60),
        ("basic", "chain", 0, 60),
        ("basic", "none", 1601, 0),
        ("detailed", "leather", 60, 120),
        ("detailed", "leather", 61, 90),
        ("detailed", "plate", 160, 60),
        ("detailed", "plate+1", 0, 120),
        ("detailed", "plate", 961, 0),
    ],
)
def test_load_gives_the_movement_rate(setting, armor, gold, rate):
    lines = f"add Tor --class fighter --hp 8 --wield sword --armor {armor}\ngive tor rope\ngive tor {gold} gp"
    assert Table("bx", f"load={setting}", given=lines)["Tor"]["move"] == rate


def test_a_rosters_kit_is_worn_held_and_counted(table, tmp_path):
    roster = tmp_path / "p.csv"
    roster.write_text(
        "Name,Class,HP,Gold,Items,Spells\n"
        'Tor,Fighter,8,"1,014 gp 5 sp","Leather, Plate Armor, Shield, Sword, 2 Daggers, Torches (6), 50 ft rope",\n'
        'Ila,Elf,3,,"long bow; shield; arrows x20.","Zap, Sleep."\n'
    )
    table.do(f'add --from "{roster.as_posix()}"')
    tor, ila = table["Tor"], table["Ila"]
    assert (tor["ac"], tor["main"], tor["tallies"]) == (2, "sword", {"gp": 1014, "sp": 5})
    had = {"sword": 1, "shield": 1, "plate": 1, "leather": 1, "dagger": 2, "torch": 6, "50 ft rope": 1}
    assert things(table, "Tor") == had
    assert (ila["offhand"], ila["prepared"], ila["items"]) == (None, ["sleep"], {"arrow": 20})
    assert any("Zap" in note for note in table.notes)


def test_an_item_whose_rules_a_game_cannot_play_is_still_counted():
    table = Table("olde", given="add Brom --brawn 8 --finesse 6 --hp 9\ngive brom ring of protection")
    assert table["Brom"]["items"] == {"ring of protection": 1}


def test_a_cursed_potion_is_drunk_by_its_user_like_any_other(table):
    table.do('give brom potion of poison --as "red vial"')
    table.do("use brom red vial -d save=1")
    assert table["Brom"]["state"] == "dead"


def test_a_hidden_item_that_the_book_lacks_gets_a_note(table):
    for name, noted in (("ring of protecton", True), ("ring of protection", False), ("potion of healing", False)):
        table.do(f"give brom {name} --as trinket")
        assert any("Did you mean" in note for note in table.notes) == noted
