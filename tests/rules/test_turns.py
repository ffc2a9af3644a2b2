"""Tests who acts next, and against whom."""

from ledger.core.turns import next_step
from tests.support.table import Table

CAST = """
add Pike --class fighter --level 1 --hp 30 --wield spear
add Brom --class fighter --level 1 --hp 30 --wield sword
add orc --hd 1 --hp 5 --wield mace
add ogre --hd 4 --hp 20 --wield club
"""
PARTY, FOES = ["Pike", "Brom"], ["orc", "ogre"]


def step(table, *passing):
    names = {who: one.name for who, one in table.state.on_stage.items()}
    turns = next_step(table.state, [who for who, name in names.items() if name in passing])
    return {names[who]: [names[target] for target in targets] for who, targets in turns}


def test_a_pole_weapon_strikes_early_only_at_those_it_outreaches_and_then_not_again():
    table = Table("bx-weapons", given=f"{CAST}round -d party=1 -d foes=6")
    assert step(table) == {"Pike": ["orc"]}
    table.do("attack Pike orc 2")
    assert step(table) == {"orc": PARTY, "ogre": PARTY}
    assert step(table, *FOES) == {"Brom": FOES}
    assert step(table, *FOES, "Brom") == {}


def test_tied_sides_share_a_step():
    table = Table("bx", given=f"{CAST}round -d party=3 -d foes=3")
    assert step(table) == {"Pike": FOES, "Brom": FOES, "orc": PARTY, "ogre": PARTY}


def test_in_olde_whoever_has_most_points_left_is_next():
    fighter, miss = "--brawn 6 --finesse 6 --hp 30 --wield club", "-d hit=1,1 -d defense=5,5"
    table = Table("olde", given=f"add Lunk --side party {fighter}\nadd orc {fighter}\nround -d Lunk=5 -d orc=4")
    assert step(table) == {"Lunk": ["orc"]}
    table.do(f"attack Lunk orc {miss}")
    assert step(table) == {"orc": ["Lunk"]}
    table.do(f"attack orc Lunk {miss}")
    assert step(table) == {"Lunk": ["orc"]}
