import pytest

from ledger.game.attack.attempts import PassedOver
from ledger.game.effects.conditions import Marked
from ledger.game.effects.unapplied import Spared
from ledger.game.harm import Damaged
from ledger.game.saves import SaveRolled
from tests.support.table import Table, of

NO_SPELLS = {"red dragon": " -d check=100"}


@pytest.mark.parametrize(
    ("monster", "line", "because"),
    [
        ("fire giant", "hurt X 5 --element fire", "immune"),
        ("fire giant", "hurt X 5 --element fire --magic", "immune"),
        ("fire giant", "hurt X 5 --element cold", None),
        ("fire giant", "attack brom X 20 --with torch", "immune"),
        ("fire giant", "mark X burning --each-round 1d8 --element fire", "immune"),
        ("red dragon", "hurt X 5 --element fire", "immune"),
        ("red dragon", "hurt X 5 --element fire --magic", None),
        ("black pudding", "attack brom X 20 -d hp=1,1", "warded"),
        ("black pudding", 'attack brom X 20 --with "sword +3" -d hp=1,1', "warded"),
        ("black pudding", "hurt X 5 --magic", "warded"),
        ("black pudding", "attack brom X 20 3 --with torch", None),
        ("black pudding", "hurt X 5", None),
        ("mummy", "attack brom X 20", "warded"),
        ("mummy", "hurt X 5 --element fire", None),
        ("mummy", 'attack brom X 20 3 --with "sword +1"', None),
        ("wraith", "hurt X 5 --element acid", "silver"),
        ("wraith", "hurt X 5 --element fire --magic", None),
    ],
)
def test_what_harms_whom(monster, line, because):
    t = Table("bx", given="add Brom --class fighter --hp 9 --wield sword")
    t.do(f'meet "{monster}" --as X --hp 40{NO_SPELLS.get(monster, "")}')
    events = t.do(line)
    assert [each.because for each in of(Spared | PassedOver, events)] == ([because] if because else [])
    assert bool(of(Damaged | Marked, events)) == (because is None)


def test_a_plain_hurt_is_the_gms_word_and_gets_a_note():
    t = Table("bx", given="meet wraith --hp 18\nhurt wraith 5")
    assert t["wraith"]["hp"] == 13 and "silver or magic" in t.notes[0]


def test_the_immune_make_no_save():
    t = Table("bx", given='meet "red dragon" --hp 9 -d check=100\nmeet "fire giant" --hp 40\nmeet ogre --hp 19')
    assert [save.who for save in of(SaveRolled, t.do("use dragon breath giant,ogre 20"))] == ["4.0"]
