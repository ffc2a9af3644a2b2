"""Invariants: no coin comes from nowhere, and nobody spends what they lack."""

from analytics.warehouse.loading import warehouse
from ledger.game.experience import Award
from ledger.game.give import Give
from ledger.game.money.pay import Pay, PayWages
from ledger.game.money.purses import PurseChanged
from ledger.game.tallies import Tally
from ledger.model.money import COINS, COPPER_IN_A_GP, worth


def purses(state):
    return {None: state.fund} | {one.id: one.tallies for one in state.everyone}


def _only_changes_hands(command):
    if isinstance(command, Give):
        return command.giver is not None
    return isinstance(command, PayWages) or (isinstance(command, Pay) and bool(command.to))


def coins_are_conserved(game, step):
    """All the money in the game changes only by the sums that were named, whatever change was made."""
    if step.version.correction:
        return
    before, after, command = purses(step.before), purses(step.after), step.command
    # Someone who is written out of the story takes their purse along.
    gained = sum(worth(purse) - worth(before.get(who, {})) for who, purse in after.items())
    if isinstance(command, Award):
        assert gained == command.gp * COPPER_IN_A_GP + worth(command.coins)
    elif _only_changes_hands(command):
        assert gained == 0
    elif not isinstance(command, Give | Tally):
        sums = [each for each in step.version.events if isinstance(each, PurseChanged)]
        assert gained == sum(-worth(each.amount) if each.paid else worth(each.amount) for each in sums)


def no_purse_falls_below_nothing(game, step):
    for who, purse in purses(step.after).items():
        assert all(purse.get(coin, 0) >= 0 for coin in COINS), (who, purse)


def the_money_view_adds_up(game):
    with warehouse(game.app.view(), dice=False) as db:
        totals = dict(db.execute("SELECT combatant_id, round(sum(gp) * 100) FROM money GROUP BY ALL").fetchall())
    for who, purse in purses(game.state).items():
        assert totals.get(who, 0) == worth(purse), who
