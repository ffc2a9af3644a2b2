"""Tells a real refusal from a crash that was reported as one. It goes by type, and never by the wording."""

import click

from analytics.balance.duels.throws import NotExact
from ledger.app.faults import is_file_fault
from ledger.kernel.refusal import Refusal
from ledger.readers.rules.text import Unread

_FORESEEN = (Refusal, Unread, NotExact, click.ClickException)


def check_it_hides_no_crash(refusal):
    # A game's file is never harmed, so "the campaign is damaged" can only mean that a reducer raised.
    assert not is_file_fault(refusal), f"A sound campaign was called faulty: {refusal}"
    cause = refusal
    while cause := cause.__context__:
        assert isinstance(cause, _FORESEEN), f"A refusal hides {cause!r}: {refusal}"
