"""Tests play, undo, redo and amendments in any order, against a plain list of lines that is played from scratch."""

import re
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from analytics.warehouse.loading import warehouse
from ledger.app.app import App
from ledger.core.dice_supply import DiceSupply
from ledger.core.rolls import Rolled
from ledger.game.deciding import decide
from ledger.grammar.parsing import parse_line
from ledger.kernel import event_store
from ledger.kernel.audit import audit
from ledger.kernel.refusal import Refusal
from ledger.queries import status
from ledger.queries.audience.view import View
from tests.support.forgery import rows
from tests.support.sizes import sized
from tests.support.table import Table, of

CAST = [
    "add Ann --class fighter --level 2 --hp 14 --wield sword",
    "add Bob --class cleric --level 2 --hp 12 --wield mace",
    "add Cur --hd 2 --hp 9 --wield club",
]
NAMES = st.sampled_from(["Ann", "Bob", "Cur", "Newt"])
D6, D20 = st.sampled_from([6, 6, 1, 2, 3, 4, 5]), st.sampled_from([19, 15, 12, 20, 3, 8])
FACES = st.fixed_dictionaries(
    {"hit": D20, "damage": D6, "save": D20, "maneuver": D20, "duration": st.just(1), "direction": D6, "distance": D6}
)
LINES = st.one_of(
    st.builds("attack {} {} {}".format, NAMES, NAMES, st.sampled_from(["", "", "", "--disarm"])),
    st.builds("attack {} Cur".format, NAMES),
    st.builds("{} {}".format, st.sampled_from(["pickup", "bandage"]), NAMES),
    st.builds("{} {} {}".format, st.sampled_from(["hurt", "heal"]), NAMES, st.integers(1, 9)),
    st.sampled_from(["wait 1 round", "wait 1 turn", "session end", "rules set hp_step=2", "rules set knockout=off"]),
)


class Entry(NamedTuple):
    number: int
    line: str
    faces: dict
    used: frozenset = frozenset()

    def typed(self):
        return " ".join([self.line, *(f"-d {key}={face}" for key, face in self.faces.items() if "attack" in self.line)])


def played(entries):
    """Play the entries from scratch. Return the table, and the entries that worked with the dice that they used."""
    table, kept = Table("house", "breakage=off"), []
    for entry in entries:
        try:
            command, typed, _ = table.resolve(entry.typed())[1]
            decision = decide(table.state, command, DiceSupply("", typed), entry.number)
        except Refusal:
            continue
        table.state = decision.state
        kept.append(entry._replace(used=frozenset((each.purpose, each.total) for each in of(Rolled, decision.events))))
    return table, kept


class Corrections(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.snapshot_every, event_store.SNAPSHOT_EVERY = event_store.SNAPSHOT_EVERY, 12
        self.path = Path(tempfile.mkdtemp()) / "x.affray"
        self.app = App(str(self.path))
        self.do("init --set breakage=off")
        self.entries, self.past, self.future, self.stored, self.thrown, self.newt = [], [], [], [], 0, False
        for line in CAST:
            self.play(line, {})

    def teardown(self):
        event_store.SNAPSHOT_EVERY = self.snapshot_every
        with warehouse(View(self.app.campaign.history())) as db:
            counted = db.execute("SELECT count(*), count(*) FILTER (live) FROM dice").fetchone()
        self.app.close()
        shutil.rmtree(self.path.parent)
        assert counted == (self.thrown, sum(len(entry.used) for entry in self.entries))

    def do(self, line):
        return self.app.do(parse_line(line).request).data

    def become(self, entries):
        before = {entry.number: entry.used for entry in self.entries}
        self.thrown += sum(len(entry.used - before.get(entry.number, frozenset())) for entry in entries)
        self.past, self.entries, self.future = [*self.past, self.entries], entries, []

    def next_number(self):
        return self.app.campaign.log.head().action + 1

    @rule(line=LINES, faces=FACES)
    def play(self, line, faces):
        entry = Entry(self.next_number(), line, faces)
        _, kept = played([*self.entries, entry])
        try:
            self.do(entry.typed())
        except Refusal:
            assert kept == self.entries
        else:
            assert kept[-1].number == entry.number
            self.become(kept)

    @precondition(lambda self: not self.newt)
    @rule()
    def add(self):
        self.newt = True
        self.play("add Newt --hp 5 --wield dagger", {})

    @precondition(lambda self: len(self.past) > len(CAST))
    @rule()
    def undo(self):
        self.do("undo")
        self.future.append(self.entries)
        self.entries = self.past.pop()

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.do("redo")
        self.past.append(self.entries)
        self.entries = self.future.pop()

    @rule()
    def reopen(self):
        self.app.close()
        self.app = App(self.app.named, self.app.seed)

    @precondition(lambda self: len(self.entries) > len(CAST))
    @rule(pick=st.integers(0, 99), how=st.sampled_from(["dice", "void", "insert"]), line=LINES, faces=FACES)
    def amend(self, pick, how, line, faces):
        at = len(CAST) + pick % (len(self.entries) - len(CAST))
        old, entries = self.entries[at], list(self.entries)
        if how == "void":
            del entries[at]
            subject, asked = None, "--void"
        elif how == "insert":
            entries.insert(at, subject := Entry(self.next_number(), line, faces))
            asked = f"--before -- {subject.typed()}"
        else:
            entries[at] = subject = old._replace(faces=faces)
            asked = subject.typed().removeprefix(old.line)
        _, kept = played(entries)
        numbers = [entry.number for entry in kept]
        if (subject and subject.number not in numbers) or [each.used for each in kept] == [
            each.used for each in self.entries
        ]:
            return
        options = [f"--drop {entry.number}" for entry in entries if entry.number not in numbers]
        # Only dice that were never rolled are given again. All others must be carried over from the record.
        while obstacles := self.do(f"amend {old.number} {' '.join(options)} {asked}")["obstacles"]:
            number, purpose = re.search(r"Add -d (?:(\d+):)?(\w+)=", obstacles[0]).groups()
            (later,) = [entry for entry in kept if entry.number == int(number or old.number)]
            options.append(f"-d {f'{number}:' if number else ''}{purpose}={later.faces[purpose]}")
            if how == "insert" and not number:
                return
        self.do(f"amend {old.number} --yes {' '.join(options)} {asked}")
        self.become(kept)

    @invariant()
    def agrees_with_the_list(self):
        state, (table, _) = self.app.campaign.state(), played(self.entries)
        assert status.document(state) | {"campaign": "Test"} == status.document(table.state)
        assert state == self.app.campaign.history().state()
        live = [moment.version.action for moment in self.app.campaign.history().steps()]
        assert live == [1, *(entry.number for entry in self.entries)]

    @invariant()
    def audits_clean_and_changes_no_stored_byte(self):
        assert audit(self.app.campaign.history()).differences == []
        now = rows(self.path)
        assert now[: len(self.stored)] == self.stored
        self.stored = now


TestCorrections = Corrections.TestCase
TestCorrections.settings = settings(max_examples=sized(2, 12), stateful_step_count=35, phases=[Phase.generate])
