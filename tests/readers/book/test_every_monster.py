"""Each built-in monster is met, and plays all that it has."""

import pytest

from ledger.core.dice_supply import DiceSupply
from ledger.game.attack.blows import Attacked
from ledger.game.deciding import decide
from ledger.game.effects.unapplied import Reminded
from ledger.game.harm import Damaged, Died
from ledger.game.saves import PowerTried
from ledger.readers.catalogue.entries import built_in
from tests.support.table import Table, of

VICTIM = "add Brom --class fighter --level 4 --hp 900 --ac 12"


def play(table, line):
    """Decide a line without changing the table's state. Every die shows 12, or its highest face if that is lower."""
    request, (command, _, _) = table.resolve(line)
    supply = DiceSupply("9.1", tool=lambda roll, die, sides: min(sides, 12))
    return decide(table.state, command, supply, 9, request.remarks)


def assert_felt(power, events):
    if power.effect:
        assert power.name in [each.power for each in of(PowerTried, events)]
    if power.reminder or not power.effect:
        assert (power.reminder or power.name) in [each.text for each in of(Reminded, events)]


def test_the_book_has_them_all():
    assert len(built_in("monsters")) == 233


@pytest.mark.parametrize("name", [entry.name for entry in built_in("monsters")])
def test_a_monster_plays_each_of_its_attacks_and_powers(name):
    table = Table("bx", given=VICTIM)
    table.state = play(table, f'meet "{name}" --as it --hp 20').state
    (one,) = [each for each in table.state.on_stage.values() if each.name == "it"]
    assert (one.sheet.kind, one.sheet.xp > 0) == (name, True)
    assert of(Attacked, play(table, "attack it Brom").events)
    for strike in one.sheet.strikes:
        means = one.hands.main.name if strike.armed and not strike.routine else strike.name
        events = play(table, f'attack it Brom --with "{means}"').events
        if (name, means) != ("rhagodessa", "bite"):  # It bites only one whom it holds.
            assert bool(of(Damaged, events)) == bool(strike.damage or strike.armed)
        for power in strike.on_hit[: 1 if of(Died, events) else None]:
            assert_felt(power, events)
    for item in one.hands.carried:
        assert of(Damaged, play(table, f'attack it Brom --with "{item.name}"').events)
    for power in one.sheet.powers:
        assert_felt(power, play(table, f'use it "{power.name}" Brom').events)
