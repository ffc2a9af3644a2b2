"""Tests `stats` and `luck` against a count in plain Python, which reads the events and uses none of the views."""

import csv
import io
from collections import Counter, defaultdict
from contextlib import closing
from functools import cache
from itertools import count
from random import Random

import pytest
from markdown_it import MarkdownIt
from scipy import stats

from analytics.statistics import frequencies, luck
from analytics.statistics.groupings import GROUPINGS
from analytics.warehouse.loading import Scope, warehouse
from ledger.app.campaign import Campaign
from ledger.core.rolls import rolls_of
from ledger.game.attack.attempts import BreakageTested, ManeuverTried, PassedOver, SpecialTried
from ledger.game.attack.blows import Attacked
from ledger.game.attack.choosing import OpeningFound
from ledger.game.combatants.joining import Joined
from ledger.game.harm import Collapsed, Damaged, Died, KnockedOut
from ledger.game.saves import PowerTried
from ledger.game.spells.cast import SpellCast
from ledger.game.use import ItemUsed
from ledger.kernel.history import History
from ledger.queries.audience.view import View
from ledger.text.tables import cell_text, markdown_safe
from tests.support.gm import GM
from tests.support.players import PARTY, any_line, play_campaign
from tests.support.sizes import sized

pytestmark = pytest.mark.usefixtures("shared_warehouse")

KINDS = ("hit", "disarm", "break", "knockout", "bleed", "breakage")
RULED = ("hurt", "condition", "ruling")
NAMES = ["<b>Imp</b>", "a|b", "=1+1"]
OPENING = ["add troll --count 2 --hp 40 --wield spear"]
OPENING += [
    "attack ael troll2 19 --disarm",
    "attack hild troll1 19 --break",
    "attack odo troll2 19",
    "attack brom troll2 19",
] * 3


def with_a_change_of_rules():
    """It opens with the rarer attempts, which a short campaign may never come to."""
    lines, opening = count(), iter([*PARTY, *OPENING])

    def line(state, random):
        if scripted := next(opening, None):
            return scripted
        if next(lines) == 150:
            return "rules set breakage_scale=900"
        someone_left = any(who not in state.on_stage for step in state.round.order for who in step)
        return "round" if someone_left and not state.pending else any_line(state, random)

    return line


def amend_some(path, seed):
    gm, random, done = GM(path), Random(seed), 0
    gm.call(f"--seed {seed} then damage")
    with closing(Campaign.open(path)) as campaign:
        moments = list(History(campaign.log, campaign.log.head()).steps())
    attacks = [m.version.action for m in moments if any(isinstance(each, Attacked) for each in m.version.events)]
    for action in reversed(attacks[-12:]):
        change = "--void" if done == 1 else f"-d hit={random.randint(1, 20)} --roll-missing"
        done += gm.call(f"--seed {seed} amend {action} {change} --yes").status == 0
        if done == 3:
            return


@pytest.fixture(scope="module", params=sized([1], [1, 4]))
def played(request, tmp_path_factory):
    """Return the live moments, every version as written, and the views."""
    path = tmp_path_factory.mktemp("played") / "played.affray"
    play_campaign(path, request.param, 2500, with_a_change_of_rules(), undo=0.1)
    amend_some(path, request.param)
    with closing(Campaign.open(path)) as campaign:
        history = History(campaign.log, campaign.log.head())
        assert {each.kind for each in history.corrections().values()} == {"undo", "redo", "amend"}
        with warehouse(View(history)) as db:
            yield list(history.steps()), [version for _, version in history.written()], db


def magic_of(moment):
    """Return the spell that the action casts, or the item that it uses."""
    found = [each for each in moment.version.events if isinstance(each, SpellCast | ItemUsed)]
    return next((getattr(each, "spell", None) or each.item for each in found), None)


def counted_events(moment):
    """Give the combatant and weapon that each event counts for, its row, and what it adds to that row."""
    last_weapon, last_power, magic = {}, {}, magic_of(moment)
    for at, event in enumerate(moment.version.events):
        so_far = moment.version.events[:at]
        match event:
            case Attacked() if event.ruling.roll:
                yield event.who, event.weapon, "hit", attempt(event.ruling.passed, event.ruling.chance)
            case OpeningFound():
                yield from ((event.who, event.weapon, kind, {"opportunities": 1}) for kind in event.maneuvers)
            case ManeuverTried() | BreakageTested():
                kind = getattr(event, "maneuver", "breakage")
                yield event.who, event.weapon, kind, attempt(event.ruling.passed, event.ruling.chance)
            case PassedOver(because="face_unknown") if event.rule in KINDS:
                blow = next(each for each in reversed(so_far) if isinstance(each, Attacked | Damaged))
                yield event.who, blow.weapon, event.rule, {"unknown": 1}
            case SpecialTried():
                yield event.who, event.weapon, event.special, attempt(event.succeeded, event.chance)
            case PowerTried() if not magic:
                last_power[event.target] = event.power
                yield event.who, event.power, "power", attempt(event.succeeded, event.chance)
            case Damaged():
                last_weapon[event.who] = event.weapon
                kind = "ruled_damage" if event.cause in RULED else "damage_dealt"
                yield event.by, event.weapon, kind, {"total": event.amount}
                yield event.who, event.weapon, "damage_taken", {"total": event.amount}
            case Died() | Collapsed() | KnockedOut():
                cause = getattr(event, "cause", "attack")
                named = {"poison": cause, "turning": cause, "power": last_power.get(event.who)}
                weapon = (named | {"spell": magic, "item": magic}).get(cause, last_weapon.get(event.who))
                yield event.who, weapon, "falls", {"total": 1}
                if not isinstance(event, KnockedOut):
                    kind = "ruled_falls" if cause in RULED else "kills" if isinstance(event, Died) else "felled"
                    yield event.by, weapon, kind, {"total": 1}


def attempt(succeeded, chance):
    return {"attempts": 1, "successes": int(succeeded), "expected": chance / 1e12}


def with_sheets(moments):
    sheets = {}
    for moment in moments:
        sheets |= {who: one.sheet for who, one in moment.after.on_stage.items()}
        yield moment, sheets


def by_hand(moments, groups, sessions=None):
    found = defaultdict(lambda: defaultdict(Counter))
    for moment, sheets in with_sheets(moments):
        if sessions and moment.session not in sessions:
            continue
        for who, weapon, kind, amounts in counted_events(moment):
            sheet = sheets.get(who)
            facts = {"session": moment.session, "fight": moment.fight, "rules": moment.after.rules_number}
            facts |= {"weapon": weapon} | (
                {"combatant": sheet.name, "player": sheet.player, "side": sheet.side} if sheet else {}
            )
            found[tuple(facts.get(group) for group in groups)][kind].update(amounts)
    return found


@pytest.mark.parametrize(
    ("groups", "sessions"),
    [((), None), ((), range(2, 4)), (("rules", "side"), None), *(((each,), None) for each in GROUPINGS)],
    ids=str,
)
def test_every_figure_agrees_with_a_count_by_hand(played, groups, sessions):
    moments, _, db = played
    wanted = by_hand(moments, groups, sessions)
    found = {tuple(part.group.values()): part for part in frequencies.count(db, Scope(sessions), groups)}
    assert found.keys() == wanted.keys()
    assert len(found) > 1 or not groups
    for key, part in found.items():
        assert part.totals == {kind: wanted[key][kind]["total"] for kind in frequencies.TOTALS}
        for kind in KINDS:
            rate, row = part.rates[kind], wanted[key][kind]
            n, k, attacks = row["attempts"], row["successes"], wanted[key]["hit"]["attempts"]
            assert (rate.opportunities, rate.attempts, rate.successes) == (row["opportunities"], n, k)
            assert rate.expected == pytest.approx(row["expected"], abs=1e-8)
            assert rate.rate == (pytest.approx(k / n) if n else None)
            assert rate.one_in == (pytest.approx(attacks / k) if k and attacks else None)
            assert rate.unknown == row["unknown"]
            u = 0 if kind == "breakage" else row["unknown"]
            ends = pytest.approx((wilson(k, n + u)[0], wilson(k + u, n + u)[1]), abs=1e-12) if n + u else (None, None)
            assert (rate.low, rate.high) == ends


@cache
def wilson(successes, attempts):
    return tuple(stats.binomtest(successes, attempts).proportion_ci(method="wilson"))


def test_the_campaigns_have_attempts_of_every_kind(played):
    assert {kind for kind, row in by_hand(played[0], ())[()].items() if row["attempts"]} == {*KINDS, "power"}


def hand(sheet):
    return sheet.player or (sheet.name if sheet.side == "party" else "GM")


def test_luck_in_hits_agrees_with_a_count_by_hand(played):
    moments, _, db = played
    blows = defaultdict(list)
    for moment, sheets in with_sheets(moments):
        for who, _, kind, amounts in counted_events(moment):
            if kind == "hit":
                blows[hand(sheets[who])].append(amounts)
    found = luck.measure(db, Scope()).hits
    assert sorted(each.roller for each in found) == sorted(blows)
    for each in found:
        chances = [blow["expected"] for blow in blows[each.roller]]
        hits = sum(blow["successes"] for blow in blows[each.roller])
        spread = stats.poisson_binom.pmf(range(len(chances) + 1), chances)
        assert (each.attacks, each.hits) == (len(chances), hits)
        wanted = (sum(chances), spread[: hits + 1].sum(), spread[hits:].sum())
        assert (each.expected, each.so_few, each.so_many) == pytest.approx(wanted)


def test_luck_in_faces_agrees_with_a_count_by_hand(played):
    moments, written, db = played
    versions = {version.key: version for version in written}
    typos = set()
    for correction in filter(None, (version.correction for version in written)):
        typos -= {roll.id for key in correction.restore for roll in rolls_of(versions[key])}
        typos |= set(correction.typos)
    *_, (_, sheets) = with_sheets(moments)
    hands = {who: hand(sheet) for who, sheet in sheets.items()} | {"party": "party"}
    hands = {each.who: hand(each.sheet) for v in written for each in v.events if isinstance(each, Joined)} | hands
    wanted = defaultdict(Counter)
    for roll in {roll.id: roll for version in written for roll in rolls_of(version)}.values():
        for face in roll.faces:
            if face.source == "tool" or roll.id not in typos:
                wanted[hands.get(roll.roller, "GM"), face.source, face.sides][face.value] += 1
    found = luck.measure(db, Scope()).dice
    assert typos
    assert {(die.roller, die.source, die.sides): die.faces for die in found} == wanted
    assert any(die.p is not None for die in found)


def test_three_of_ten_has_the_textbook_interval(duel):
    duel.play("set orc max_hp=99 hp=99\n" + "attack brom orc 19 1\n" * 3 + "attack brom orc 2\n" * 7)
    hit = duel.json("stats")["hit"]
    assert (round(hit["low"], 3), round(hit["high"], 3)) == (0.108, 0.603)


def test_an_empty_campaign_has_too_few_attempts(gm):
    gm("init")
    nothing = {"attempts": 0, "successes": 0, "expected": 0, "rate": None, "low": None, "high": None, "one_in": None}
    assert gm.json("stats --per player")["bleed"].items() >= nothing.items()
    assert "too few attempts to tell" in gm("stats --per player")


def test_odd_names_stay_text(duel):
    duel.play("".join(f'add "{name}" --hp 5 --played-by "{name}"\nattack "{name}" orc 2\n' for name in NAMES))
    for command in ("stats --per combatant", "luck"):
        page = MarkdownIt().enable("table").render(duel(f"{command} --format markdown"))
        assert all(f"<td>{name}</td>" in page for name in ("&lt;b&gt;Imp&lt;/b&gt;", "a|b", "=1+1"))
        cells = {cell for row in csv.reader(io.StringIO(duel(f"{command} --format csv"))) for cell in row}
        assert cells >= {"<b>Imp</b>", "a|b", "'=1+1"}


def test_text_that_begins_with_a_number_starts_no_list():
    assert MarkdownIt().render(markdown_safe("12. The vault")) == "<p>12. The vault</p>\n"


def test_a_small_chance_is_not_shown_as_zero():
    assert [cell_text(each) for each in (0.00004, 0.0, 0.25)] == ["4e-05", "0", "0.25"]
