"""Seats for the tests: a small party, and a way to seat its players."""

from ledger.app.answered import AnsweredIds
from ledger.app.app import App
from ledger.app.seats.proposals import Proposals
from ledger.app.seats.seats import Seats
from ledger.app.seats.waiting import for_a_seat, for_the_gm

SEATED_PARTY = """\
init --rules bx
add Brom --class fighter --level 2 --hp 30 --armor chain --wield sword --played-by Ada
add Sly --class thief --level 2 --hp 30 --wield dagger --played-by Ben
add Mira --class magic-user --level 3 --hp 30 --wield dagger --played-by Cy
add Wat --hireling --hp 30 --wield spear
set Wat employer=Brom
give Sly potion of healing
meet orc --count 2 --hp 20
round 5 2
"""


def give_seat(seats, name, at_once=False):
    """Ask for a character's seat, grant it, and return its key."""
    key = seats.ask(next(one.id for one in seats.known().on_stage.values() if one.name == name))
    seats.grant(seats.holding(key).id, at_once)
    return key


class SeatedTable:
    """One program's view of a campaign's seats."""

    def __init__(self, path):
        self.app = App(str(path))
        self.seats = Seats(self.app, AnsweredIds())
        self.proposals = Proposals(self.seats)

    def waiting(self):
        return for_the_gm(self.seats).waiting

    def phone(self, key):
        return for_a_seat(self.seats, key)

    def take(self):
        """Take the latest proposal."""
        return self.proposals.take(self.waiting()[-1].proposal.id)

    def answer(self, key, said):
        """Answer the first question that is put to a seat."""
        asked = self.phone(key).asked[0]
        return self.proposals.answer(asked.proposal, asked.number, said, key)

    def close(self):
        self.app.close()
