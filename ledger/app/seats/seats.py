"""Asking for a seat, granting it, and withdrawing it."""

import hmac
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from ledger.app.answered import AnsweredIds
from ledger.app.app import App
from ledger.app.key_digests import key_digest
from ledger.app.seats import seats_file
from ledger.app.seats.pace import Pace
from ledger.app.seats.renames import follow_renames
from ledger.app.seats.stored import Proposal, Seat, Seating, digest_of
from ledger.kernel.records import Head
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import PARTY, Combatant
from ledger.model.ids import Id
from ledger.model.state import State

_KEY_BYTES = 24
_CODES = frozenset(range(10, 100))
_ACTIONS_BACK = 30
"""How far back the log is searched for a proposal's command. One that is older has nearly always lapsed anyway."""


class NoSeat(Refusal):
    """The refusal of a key that has no seat, or none yet."""

    def __init__(self, were_lost: bool = False) -> None:
        why = " The seats were lost, since their file could not be read." if were_lost else ""
        super().__init__(f"That is only for a player with a seat.{why}", "Ask the GM for one.")


class Seats:
    """One campaign's seats, with what is waiting to be recorded."""

    def __init__(self, app: App, answered: AnsweredIds) -> None:
        self.app, self.answered = app, answered
        self._pace = Pace(limits.SEAT_REQUESTS)
        self._known: tuple[Head, State] | None = None

    def read(self) -> Seating:
        """Return what is kept, less the proposals that the log now holds and the seats whose character it does not."""
        campaign = self.app.campaign
        with campaign.log.database.lock:
            kept = seats_file.read(campaign)
            kept.seats = [seat for seat in kept.seats if self._added_at(seat.character) == seat.character_added_at]
            kept.proposals = [each for each in kept.proposals if not self.answered.use_of(each.id, campaign.log)]
            for each in kept.proposals:
                follow_renames(each, self.known() if each.seat else self.app.state())
                each.was_entered_by_hand = each.was_entered_by_hand or self._was_entered_by_hand(each)
            return kept

    def _was_entered_by_hand(self, proposal: Proposal) -> bool:
        """Return True if the same command, for the same characters, has been openly recorded since it was proposed."""
        if not (proposal.command_digest and proposal.doers):
            return False
        log = self.app.campaign.log
        since = range(proposal.begun_as, log.head().action + 1)[-_ACTIONS_BACK:]
        declared = (log.version((action, 1)).declared for action in since)
        return proposal.command_digest in (digest_of(each.command) for each in declared if not each.remarks.secret)

    @contextmanager
    def changing(self) -> Iterator[Seating]:
        """Give what is kept, and keep it as it is left, unless something is raised."""
        with self.app.campaign.writing():
            seating = self.read()
            yield seating
            seats_file.write(self.app.campaign, seating)

    def known(self) -> State:
        """Return the present as players know it, with those of the GM's own spells that they have prepared."""
        with self.app.campaign.log.database.lock:
            head = self.app.head()
            if self._known is None or self._known[0] != head:
                seen = self.app.view(players=True).now()
                prepared = {spell for one in seen.on_stage.values() for spell in one.prepared}
                book = tuple(entry for entry in self.app.state().book if entry.name in prepared)
                self._known = (head, replace(seen, book=book))
            return self._known[1]

    def ask(self, character: Id, old_key: str = "") -> str:
        """Ask for a character, and return the key that the seat will have. It replaces a phone's earlier request."""
        seat, key = self._new_seat(character)
        with self.changing() as seating:
            self._pace.count("anyone")
            if earlier := with_key(seating, old_key):
                _remove(seating, {earlier.id})
            waiting = [each for each in seating.seats if not each.is_granted]
            limits.at_most(limits.SEAT_REQUESTS, len(waiting) + 1, "phones asking for a seat", "Wait for the GM.")
            seat.code = secrets.choice([*_CODES - {each.code for each in waiting}])
            seating.seats.append(seat)
        return key

    def give(self, character: Id, at_once: bool = False) -> str:
        """Give a character a seat that nobody has asked for, in place of any other, and return its key."""
        seat, key = self._new_seat(character)
        with self.changing() as seating:
            seating.seats.append(seat)
            _grant(seating, seat, at_once)
        return key

    def grant(self, seat_id: str, at_once: bool = False) -> None:
        """Grant a seat, or change whether it records at once. Any other seat of that character is withdrawn."""
        with self.changing() as seating:
            seat = next((each for each in seating.seats if each.id == seat_id), None)
            if seat is None:
                raise Refusal("That phone is no longer asking.", "Have the player ask again.")
            _grant(seating, seat, at_once)

    def withdraw(self, seat_id: str) -> None:
        """Withdraw a seat, or refuse the request for one."""
        with self.changing() as seating:
            _remove(seating, {seat_id})

    def dismiss_loss(self) -> None:
        """Stop telling the GM that an earlier file could not be read. Its copy stays."""
        with self.changing() as seating:
            seats_file.keep_what_was_lost(self.app.campaign, seating)
            seating.loss = None

    def holding(self, key: str) -> Seat | None:
        """Return the seat that has this key, granted or not."""
        return with_key(self.read(), key) if key else None

    def _new_seat(self, character: Id) -> tuple[Seat, str]:
        """Return a seat that is not yet granted, and its key."""
        if not (one := self.known().on_stage.get(character)) or one.side != PARTY:
            raise Refusal("Only one of the party can be played from a seat.", "Choose one of them.")
        key, added_at = secrets.token_urlsafe(_KEY_BYTES), self._added_at(character)
        seat = Seat(
            id=secrets.token_hex(8), key_digest=key_digest(key), character=character, character_added_at=added_at
        )
        return seat, key

    def _added_at(self, character: Id) -> str:
        """Return when the action in a character's id was played, or "" if the log does not go that far."""
        log, action = self.app.campaign.log, int(character.partition(".")[0])
        return log.version((action, 1)).played if action <= log.head().action else ""


def with_key(seating: Seating, key: str) -> Seat | None:
    digest = key_digest(key)
    return next((seat for seat in seating.seats if hmac.compare_digest(seat.key_digest, digest)), None)


def granted(seating: Seating, key: str) -> Seat:
    """Return the key's seat. Raise NoSeat unless the GM has granted it."""
    seat = with_key(seating, key)
    if seat is None or not seat.is_granted:
        raise NoSeat(were_lost=seat is None and seating.loss is not None)
    return seat


def characters_of(seat: Seat, seen: State) -> list[Combatant]:
    """Return those on stage for whom a seat acts: its character first, and then their hirelings."""
    party = [one for one in seen.on_stage.values() if one.side == PARTY]
    own = [one for one in party if one.id == seat.character]
    return [*own, *(one for one in party if one.sheet.employer == seat.character)]


def seated(seating: Seating, state: State) -> set[Id]:
    """Return everyone for whom some seat acts."""
    return {one.id for seat in seating.seats if seat.is_granted for one in characters_of(seat, state)}


def _grant(seating: Seating, seat: Seat, at_once: bool) -> None:
    seat.is_granted, seat.at_once = True, at_once
    _remove(seating, {each.id for each in seating.seats if each.character == seat.character} - {seat.id})


def _remove(seating: Seating, seat_ids: set[str]) -> None:
    """Remove some seats, with whatever they proposed that the GM has not taken."""
    seating.seats = [seat for seat in seating.seats if seat.id not in seat_ids]
    seating.proposals = [each for each in seating.proposals if each.is_taken or each.seat not in seat_ids]
