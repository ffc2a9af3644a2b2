"""The kernel keeps the history of any domain. This one is a till that may not be overdrawn."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from ledger.kernel import event_store, snapshots
from ledger.kernel.amend import Amender
from ledger.kernel.audit import audit
from ledger.kernel.codec import Codec
from ledger.kernel.domain import Domain
from ledger.kernel.event_store import EventStore
from ledger.kernel.events import Command, Event, Remarks
from ledger.kernel.log import Log
from ledger.kernel.refusal import Refusal
from ledger.kernel.sqlite.database import Database
from ledger.kernel.sqlite.schema import metadata
from ledger.kernel.transition import Transition


class Pay(Command, frozen=True, tag="pay"):
    coins: int


class Paid(Event, frozen=True, tag="Paid"):
    coins: int


class Bounced(Event, frozen=True, tag="Bounced"):
    pass


def decide(balance, command):
    if not command.coins:
        raise Refusal("That is no payment.")
    return (Paid(command.coins),) if balance + command.coins >= 0 else (Bounced(),)


def evolve(balance, version):
    return balance + sum(event.coins for event in version.events if isinstance(event, Paid))


TILL = Domain(
    initial_state=0,
    decide=lambda balance, version: decide(balance, version.declared.command),
    evolve=evolve,
    codec=Codec([Paid, Bounced], [Pay]),
    transition=Transition,
)


def pay(till, coins):
    with till.writing():
        return till.append(f"pay {coins}", Pay(coins), Remarks(), decide(till.state(), Pay(coins)))


@pytest.fixture
def till(tmp_path):
    (tmp_path / "till").touch()
    with closing(EventStore(Log(Database(tmp_path / "till"), TILL))) as till:
        metadata.create_all(till.log.database.connection)
        with till.writing():
            till.log.begin(*event_store.now())
        for coins in (10, -7, -5):
            pay(till, coins)
        yield till


def record(till, amender):
    plan = amender.ripple()
    till.correct("amend", Remarks(), plan.correction(), plan.versions)
    return [(change.action, change.kind) for change in plan.changes]


def test_state_is_replayed_from_the_log(till):
    assert EventStore(till.log).state() == 3
    assert [step.version.events for step in till.history().steps()] == [(Paid(10),), (Paid(-7),), (Bounced(),)]


def test_a_refusal_records_nothing(till):
    head = till.log.head()
    with pytest.raises(Refusal):
        pay(till, 0)
    assert till.log.head() == head


def test_undo_and_redo_only_append(till):
    pay(till, 100)
    assert till.undo("undo", Remarks()).after == 3
    assert till.redo("redo", Remarks()).after == 103
    assert till.log.head().action == 6


def test_an_amendment_changes_what_later_commands_came_to(till):
    amender = Amender(till.history(), 1, till.state())
    amender.replace(replace(amender.target.version.declared, command=Pay(20)))
    assert record(till, amender) == [(1, "changed"), (3, "changed")]
    assert till.state() == 8
    assert audit(till.history()).differences == []


def test_an_action_can_be_put_in_or_struck_out(till):
    amender = Amender(till.history(), 3, till.state())
    amender.insert("pay 2", Pay(2), Remarks())
    assert record(till, amender) == [(4, "inserted"), (3, "changed")]
    assert till.state() == 0
    amender = Amender(till.history(), 2, till.state())
    amender.strike()
    assert record(till, amender) == [(2, "struck")]
    assert till.state() == 7


def test_a_snapshot_is_used_until_a_correction_reaches_behind_it(till, monkeypatch):
    monkeypatch.setattr(event_store, "SNAPSHOT_EVERY", 1)
    pay(till, 1)
    monkeypatch.undo()
    snapshot = snapshots.load(till.log, till.log.head().seq)
    assert snapshot.state == 4 and till.history().snapshot_is_valid(snapshot)
    till.undo("undo", Remarks())
    assert not till.history().snapshot_is_valid(snapshot)
    assert EventStore(till.log).state() == 3


def test_the_audit_finds_an_outcome_that_the_decider_would_not_give(till):
    till.append("pay -50", Pay(-50), Remarks(), (Paid(-50),))
    findings = audit(till.history())
    assert findings.checked == 4
    assert [(each.action, each.detail) for each in findings.differences] == [
        (4, "the record has Paid where the rules give Bounced")
    ]
