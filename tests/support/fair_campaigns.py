"""Makes up campaigns with fair dice, and gets the verdicts of `stats`, `luck` and the reports on them."""

from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from analytics.balance.fights.fight import SimulatedFight
from analytics.balance.fights.unrecorded import UnrecordedDice
from analytics.statistics.luck import DieRecord, tested
from analytics.statistics.verdicts import Evidence, judge
from ledger.app.app import App
from ledger.core.rolls import Rolled
from ledger.game.attack.attempts import Attempted
from ledger.grammar.parsing import parse_line
from ledger.model.rulings import CERTAIN
from tests.support.players import PARTY

TACTICS = ["damage", "damage", "disarm", "break"]


class Record(NamedTuple):
    attempts: dict
    """By outcome, each attempt's chance and whether it came off."""
    faces: dict
    """By roller and sides, how often each came up."""


def starting_state():
    with TemporaryDirectory() as folder:
        app = App(str(Path(folder, "fair.affray")), seed=1)
        for line in ["init", *PARTY, "add gnoll --count 6 --hd 3 --hp 16 --ac 5 --wield spear"]:
            app.do(parse_line(line).request)
        state = app.campaign.state()
        app.close()
    return state


def played(state, rolls, random, dice=UnrecordedDice):
    """Play whole fights through the real deciders, until there have been so many attack rolls."""
    record = Record(defaultdict(list), defaultdict(Counter))
    hands = {one.id: one.sheet.player for one in state.on_stage.values()}
    while rolls > 0:
        fight = SimulatedFight(state, {"party": random.choice(TACTICS)}, random)
        fight.dice = dice(random)
        for event in fight.play().events:
            if isinstance(event, Attempted):
                record.attempts[event.attempt.kind].append((event.attempt.chance / CERTAIN, event.attempt.succeeded))
            elif isinstance(event, Rolled):
                rolls -= event.purpose == "hit"
                for face in event.faces:
                    record.faces[hands.get(event.roller) or "GM", face.sides][face.value] += 1
    return record


def thrown_again(record, generator):
    """Return a record with new dice for the same attempts at the same chances. It is far quicker than play."""
    attempts, faces = {}, {}
    for kind, tries in record.attempts.items():
        chances = np.array(tries)[:, 0]
        attempts[kind] = np.column_stack([chances, generator.random(len(chances)) < chances])
    for (roller, sides), seen in record.faces.items():
        faces[roller, sides] = Counter(generator.integers(1, sides + 1, seen.total()).tolist())
    return Record(attempts, faces)


def verdicts(record):
    """Return the verdicts of `stats`, which a report repeats, and those of `luck`."""
    sums = {kind: (len(tries), *np.sum(tries, axis=0)) for kind, tries in record.attempts.items()}
    outcomes = judge({kind: Evidence(n, round(came), float(expected)) for kind, (n, expected, came) in sums.items()})
    dice = tested([DieRecord(roller, "tool", sides, faces) for (roller, sides), faces in record.faces.items()])
    return outcomes, {(die.roller, die.sides): die.verdict for die in dice}


def false_alarms(records):
    """Count the campaigns with a false alarm from `stats`, from `luck` and from either, and the verdicts given."""
    found = Counter()
    for record in records:
        outcomes, dice = ([*each.values()] for each in verdicts(record))
        stats, luck = "more" in outcomes or "less" in outcomes, "uneven" in dice
        given = sum(verdict != "too few" for verdict in outcomes + dice)
        found.update(campaigns=1, stats=int(stats), luck=int(luck), either=int(stats or luck), verdicts=given)
    return found
