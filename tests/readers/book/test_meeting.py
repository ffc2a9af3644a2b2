"""Tests how `meet` takes names, options, variants and rooms."""

import pytest
from msgspec.structs import replace

from ledger.game.attack.blows import Attacked
from ledger.game.meet import RoomMet
from ledger.game.saves import PowerTried
from ledger.grammar.completion import completions
from ledger.model.book import Encounter, Entry, Room
from ledger.readers.catalogue.entries import entries
from ledger.readers.words.name_matching import find_titles
from tests.support.table import Table, of

BROM = "add Brom --class fighter --hp 90 --wield sword"


def names(table):
    return [one.name for one in table.state.on_stage.values()]


def last(table):
    return [*table.state.on_stage.values()][-1]


def with_state(**changes):
    table = Table("bx")
    table.state = replace(table.state, **changes)
    return table


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ghouls", "ghoul"),
        ("rat, giant", "giant rat"),
        ("rats, giant", "giant rat"),
        ("wolves", "normal wolf"),
        ("gray oozes", "grey ooze"),
        ("doppelganger", "doppelgänger"),
        ("owlbears", "owl bear"),
        ("lizardmen", "lizard man"),
        ("hydra 7", "hydra (7)"),
        ("hydra7", "hydra (7)"),
        ("hell hounds (4)", "hellhound (4)"),
        ("lesser fire elemental", "fire elemental (lesser)"),
        ("cavemen", "neanderthal (caveman)"),
        ("hobgob", "hobgoblin"),
    ],
)
def test_a_name_is_found(typed, meant):
    assert find_titles(typed, entries((), "monsters")) == [meant]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("meet goul", 'Did you mean "ghoul"?'),
        ("meet dragons", "red dragon"),
        ("meet hydra", "hydra (12)"),
        ("meet 7", "no monster"),
        ('meet ""', "empty"),
        ("meet orcs 3", "--count 3"),
        ("meet brigand --appearing", "--count"),
        ("meet orc --appearing --count 2", "Keep one"),
    ],
)
def test_a_refusal_shows_the_way(line, said):
    assert said in Table("bx").refused(line)


def test_newcomers_are_named_after_the_entry_and_numbered_if_need_be():
    table = Table("bx", given="meet giant rats --count 2 --hp 2\nmeet hydra 7\nmeet hydra (5)")
    table.do("meet ogres --appearing --hp 9 -d count=2")
    assert names(table) == ["giant rat1", "giant rat2", "hydra", "hydra1", "ogre1", "ogre2"]
    assert table["hydra"]["hp"] == 56


def test_options_win_over_the_book():
    table = Table("bx", given="meet ghoul --as Gnash --hd 4 --ac 2 --hp 11 --damage 1d8")
    sheet = last(table).sheet
    assert (table["Gnash"]["ac"], sheet.xp, sheet.kind) == (2, 125, "ghoul")
    assert [(each.damage, each.on_hit[0].name) for each in sheet.strikes] == [("1d8", "paralysis")] * 2


def test_an_alternative_routine_is_made_whole():
    table = Table("bx", given=f"{BROM}\nmeet manticore --hp 9\nmeet bone golem --hp 9")
    assert len(of(Attacked, table.do('attack manticore Brom 1 1 1 1 1 1 --with "tail spike"'))) == 6
    assert len(of(Attacked, table.do("attack bone Brom 1 1"))) == 2
    assert len(of(Attacked, table.do('attack bone Brom 1 1 1 1 --with "4 swords"'))) == 4


def test_a_thoul_that_loses_its_sword_still_has_claws():
    table = Table("bx", given=f"{BROM}\nmeet thoul --hp 9 --wield sword")
    assert not of(PowerTried, table.do("attack thoul Brom 19 3"))
    table.do("drop thoul")
    assert of(PowerTried, table.do("attack thoul Brom 19 3 20 1"))


def test_other_games_borrow_the_figures_or_refuse():
    table = Table("odd", given="meet ogre --hp 9")
    assert "B/X" in table.notes[0]
    assert last(table).sheet.thac0 is None
    assert "olde" in Table("olde").refused("meet ogre")


def test_the_gms_entries_win_and_may_be_like_those_they_replace():
    own = (
        Entry("monsters", "Ghoul", "AC 3", like="ghoul"),
        Entry("monsters", "ghast", "HD 4, Special: paralysis for 1 turn", like="ghouls"),
        Entry("monsters", "hen", "AC 3", like="egg"),
        Entry("monsters", "egg", "AC 4", like="hen"),
    )
    table = with_state(book=own)
    table.do("meet ghast --hp 9")
    effect = last(table).sheet.strikes[0].on_hit[0].effect
    assert (table["ghast"]["ac"], last(table).sheet.xp) == (3, 125)
    assert (effect.lasts.amount, effect.spares) == ("1", ("elf", "large"))
    assert "like itself" in table.refused("meet hen")


def test_a_room_wins_over_a_monster_and_takes_the_lines_options():
    orc = Encounter("orc", options=(("hp", "5"), ("ac", "3")))
    table = with_state(rooms={"Troll": Room((orc, replace(orc, secret=True))), "empty hall": Room(notes=("dust",))})
    table.do("meet troll --aac 18")
    assert [(one.name, one.sheet.secret) for one in table.state.on_stage.values()] == [("orc1", False), ("orc2", True)]
    assert table["orc2"]["ac"] == 1
    table.do("meet troll")
    assert "met before" in table.notes[0]
    assert of(RoomMet, table.do("meet hall"))
    assert "empty hall" in table.refused("meet emty hal")


def test_monsters_and_rooms_complete():
    table = with_state(rooms={"ghost hall": Room()})
    assert completions("meet ", "gho", lambda: table.state) == ["ghost-hall", "ghoul"]
