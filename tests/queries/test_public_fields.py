"""The ready-made `for_players` methods."""

from ledger.core.event import public, public_if_seen
from ledger.core.knowledge import Knowledge
from ledger.core.redactor import Redactor
from ledger.game.harm import Healed
from ledger.game.saves import SaveRolled
from tests.support.table import only


def redactor_after(gm, line):
    gm.play(f"init --rules bx\nadd Brom --class fighter --hp 9\nhurt brom 5\n{line}")
    *_, step = gm.open().history().steps()
    return Redactor(Knowledge(step.after.secrets), step)


def test_a_listed_roll_shows_its_dice(gm):
    redactor = redactor_after(gm, "heal brom 1d6 3")
    healed = only(Healed, redactor.step.version.events)
    public_if_seen("amount")(healed, redactor)
    assert redactor.shown_rolls == set()
    public_if_seen("amount roll")(healed, redactor)
    assert redactor.shown_rolls == {healed.roll}


def test_a_listed_ruling_shows_its_dice(gm):
    redactor = redactor_after(gm, "save brom death 14")
    saved = only(SaveRolled, redactor.step.version.events)
    public("who ruling")(saved, redactor)
    assert redactor.shown_rolls == {saved.ruling.roll}
