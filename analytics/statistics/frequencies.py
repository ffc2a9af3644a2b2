"""Counts how often each outcome happens, pooled over the history as corrected."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from duckdb import DuckDBPyConnection

from analytics.intervals import wilson
from analytics.statistics.groupings import GROUPINGS
from analytics.statistics.verdicts import Evidence, RateVerdict, judge
from analytics.warehouse.loading import Scope, fetch, sql
from ledger.core.games import ruleset_of
from ledger.model.rulings import OUTCOMES
from ledger.model.standing import RULE_KEY
from ledger.queries.audience.view import View

CHOSEN = ("disarm", "break")
TOTALS = ("damage_dealt", "damage_taken", "kills", "felled", "falls", "ruled_damage", "ruled_falls")

_SEEN_BY_ALL = ("successes", "rolls", "one_in", "one_in_low", "one_in_high", "sessions", "once_in_sessions")
_CHECK = "check:"
_DOER = "session, fight, rules, combatant, player, side, weapon"
_TARGET = "session, fight, rules, target AS combatant, target_player AS player, target_side AS side, weapon"


@dataclass(frozen=True)
class Rate:
    """How often one outcome came, for each attempt, each attack roll and each session."""

    opportunities: int = 0
    attempts: int = 0
    successes: int = 0
    expected: float | None = 0
    rate: float | None = None
    low: float | None = None
    high: float | None = None
    one_in: float | None = None
    unknown: int = 0
    """Rolls announced without the face, which might have been attempts or successes."""
    rate_least: float | None = None
    rate_most: float | None = None
    """The rate if every hidden result failed, and if every one succeeded."""
    rolls: int = 0
    """Attack rolls made while the rule was on."""
    one_in_low: float | None = None
    one_in_high: float | None = None
    expected_one_in: float | None = None
    sessions: int = 0
    """The number of sessions in which any of the `rolls` was made."""
    once_in_sessions: float | None = None
    verdict: RateVerdict | None = None

    @property
    def is_withheld(self) -> bool:
        """Return True if only the successes, and the attack rolls that they came in, may be shown."""
        return isinstance(self, _Withheld)

    def document(self, chosen: bool = False) -> dict[str, Any]:
        document = {key: value for key, value in asdict(self).items() if key != "opportunities" or chosen}
        return document | {"attempts": None, "unknown": None} if self.is_withheld else document


class _Withheld(Rate):
    """A rate whose attempts the players cannot count, since a foe's figures say which blows were attempts."""


@dataclass
class GroupCounts:
    """The figures of one group."""

    group: dict[str, Any]
    rates: dict[str, Rate] = field(default_factory=lambda: dict.fromkeys(("hit", *OUTCOMES), Rate()))
    totals: dict[str, int] = field(default_factory=lambda: dict.fromkeys(TOTALS, 0))
    powers: dict[str, Rate] = field(default_factory=dict)
    """The rate of each power that was tried. A GM may call a power anything, so these are kept apart."""
    rules: dict[str, Rate] = field(default_factory=dict)
    """The same for each house rule that was ever in force."""
    checks: dict[str, Rate] = field(default_factory=dict)
    """The same for each kind of `check` that was rolled."""
    lacking: tuple[str, ...] = ()
    """The outcomes that the campaign's game does not have."""

    @property
    def attacks(self) -> int:
        return self.rates["hit"].attempts

    @property
    def expected_is_known(self) -> bool:
        return all(rate.expected is not None for rate in self.rows().values())

    def rows(self) -> dict[str, Rate]:
        """Return the rates to show, by their labels."""
        rates = {kind: rate for kind, rate in self.rates.items() if kind not in self.lacking}
        rates |= {f"rule: {name}": rate for name, rate in self.rules.items()}
        rates |= {f"check: {name}": rate for name, rate in self.checks.items()}
        return rates | {f"power: {name}": rate for name, rate in self.powers.items()}

    def document(self) -> dict[str, Any]:
        rates = {kind: rate.document(chosen=kind in CHOSEN) for kind, rate in self.rates.items()}
        powers = {"powers": {name: rate.document() for name, rate in self.powers.items()}} if self.powers else {}
        attacks = {"attacks": self.attacks, "hits": self.rates["hit"].successes}
        rules = {name: rate.document() for name, rate in self.rules.items()}
        # A group's `rules` is the number of its rulebook.
        named = {"house_rules" if self.group else "rules": rules} if rules else {}
        checks = {"checks": {name: rate.document() for name, rate in self.checks.items()}} if self.checks else {}
        return self.group | attacks | rates | self.totals | powers | named | checks


def _hidden_results(kind: str, unknown: int) -> int:
    """Return how many unknown rolls could hide a result. For breakage none can, as its d1000 was never thrown."""
    return 0 if kind == "breakage" else unknown


def count(db: DuckDBPyConnection, scope: Scope, groups: Sequence[str] = ()) -> list[GroupCounts]:
    """Return the figures for each group. With no groups there is exactly one result, and only that has verdicts."""
    assert set(groups) <= set(GROUPINGS)
    query = sql(__file__, "frequencies").format(
        doer=_DOER, target=_TARGET, groups="".join(f"{group}, " for group in groups)
    )
    found: dict[tuple[Any, ...], GroupCounts] = {} if groups else {(): GroupCounts({})}
    rolled: dict[tuple[Any, ...], Rate] = {}
    for row in fetch(db, query, scope.parameters()).records():
        key, kind = tuple(row[group] for group in groups), row["kind"]
        counts = found.setdefault(key, GroupCounts(dict(zip(groups, key, strict=True))))
        if kind in TOTALS:
            counts.totals[kind] = row["total"]
            continue
        if row["rolls"]:
            rate = rolled[key, kind] = _with_no_attempts(row["rolls"], row["sessions"])
        else:
            rate = _rate(row, rolled.get((key, kind), Rate()))
        if kind.startswith(RULE_KEY):
            counts.rules[kind.removeprefix(RULE_KEY)] = rate
        elif kind.startswith(_CHECK):
            counts.checks[kind.removeprefix(_CHECK)] = rate
        elif kind != "power":
            counts.rates[kind] = rate
        elif rate.attempts:
            counts.powers[row["power"]] = rate
    if not groups:
        _add_verdicts(found[()].rates)
    return list(found.values())


def for_audience(counts: GroupCounts, view: View) -> GroupCounts:
    """Return the figures without those that the game lacks, or that could contradict the GM's."""
    rulebook = view.now().rules
    in_game, rates = ruleset_of(rulebook).outcomes, dict(counts.rates)
    rules = ({} if counts.group else dict.fromkeys(rulebook.standing, Rate())) | counts.rules
    if view.for_players:
        rates |= {kind: _withheld(rates[kind]) for kind in in_game if kind not in CHOSEN}
        rules = {name: _withheld(rate) for name, rate in rules.items()}
    return replace(counts, rates=rates, rules=rules, lacking=tuple(kind for kind in OUTCOMES if kind not in in_game))


def _withheld(rate: Rate) -> Rate:
    return _Withheld(expected=None, **{name: getattr(rate, name) for name in _SEEN_BY_ALL})


def _with_no_attempts(rolls: int, sessions: int) -> Rate:
    """Return the rate for rolls with no attempt counted yet. Even no success at all puts a floor under "1 in"."""
    share = wilson(0, rolls)
    return Rate(rolls=rolls, sessions=sessions, one_in_low=1 / share.high if share else None)


def _rate(row: dict[str, Any], rolled: Rate) -> Rate:
    """Add a row's attempts to the rate that holds its attack rolls."""
    attempts, successes, while_on = row["attempts"], row["successes"], row["allowed_successes"]
    # The interval runs from every hidden result having failed to every one having succeeded.
    hidden = _hidden_results(row["kind"], row["unknown"])
    least, most = (wilson(successes + more, attempts + hidden) for more in (0, hidden))
    # A breath, or a blow that needs no roll, can bring more successes than there were rolls.
    share = wilson(while_on, rolled.rolls) if while_on <= rolled.rolls else None
    return replace(
        rolled,
        **{key: row[key] for key in ("opportunities", "attempts", "successes", "expected", "unknown")},
        rate=successes / attempts if attempts else None,
        rate_least=least.value if least else None,
        rate_most=most.value if most else None,
        low=least.low if least else None,
        high=most.high if most else None,
        one_in=_ratio(rolled.rolls, while_on),
        one_in_low=_ratio(1, share.high) if share else None,
        one_in_high=_ratio(1, share.low) if share else None,
        expected_one_in=None if row["expected"] is None else _ratio(rolled.rolls, row["allowed_expected"]),
        once_in_sessions=_ratio(rolled.sessions, while_on),
    )


def _ratio(whole: int, parts: float) -> float | None:
    return whole / parts if whole and parts else None


def _add_verdicts(rates: dict[str, Rate]) -> None:
    evidence = {
        kind: Evidence(rate.attempts, rate.successes, rate.expected, _hidden_results(kind, rate.unknown))
        for kind, rate in rates.items()
        if kind in OUTCOMES and rate.expected is not None
    }
    rates |= {kind: replace(rates[kind], verdict=verdict) for kind, verdict in judge(evidence).items()}
