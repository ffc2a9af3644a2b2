"""Tests `duel` against figures worked apart from Affray, a solver with no short cuts, and `simulate`."""

import json
import pickle
from collections import defaultdict
from itertools import product

import msgspec
import pytest
from msgspec.structs import asdict, astuple, replace

from analytics.balance.duels import graph, moves, throws, tracking
from analytics.balance.duels.duel import duel_state
from analytics.balance.duels.game import Game
from analytics.balance.duels.tactics import BEST, NAMED, STRIKE, Tactic
from analytics.balance.fights import simulation
from ledger.game.acting import spend_round
from ledger.model.combatant import Combatant
from ledger.rulesets.d20.ruleset import D20Ruleset
from tests.support.matchups import compared
from tests.support.sizes import only_in_proofs, sized
from tests.support.table import Table


def fighter(weapon, hp=5, more=""):
    return f"--class fighter --level 2 --hp {hp} --armor leather --wield {weapon} {more}"


def pair(first, second, *settings, rules="house"):
    added = (
        f"meet {each} --as {name}" if "--class" not in each else f"add {name} {each}"
        for name, each in (("Ann", first), ("Bob", second))
    )
    return duel_state(Table(rules, *settings, given="\n".join(added)).state, ("Ann", "Bob"))


def figures(solution):
    return pytest.approx([*solution.wins, solution.both_fall, solution.rounds], abs=1e-7)


def decide_every_position_afresh(monkeypatch):
    """Give the rules plain combatants, and reuse no answer for other hit points or wounds."""

    def run_plainly(work, state, figures):
        return work(tracking._with_figures(state, figures, Combatant)), (0, 1, 2, 3)

    monkeypatch.setattr(tracking, "run_tracked", run_plainly)


def test_a_duel_of_one_hp_each_matches_the_closed_form():
    found = Game(pair(fighter("sword", 1), fighter("sword", 1), rules="bx")).solve((BEST, BEST))
    hit, tie = 9 / 20, 1 / 6
    ends = 1 - (1 - hit) ** 2
    both = tie * hit**2 / ends
    assert [(1 - both) / 2, (1 - both) / 2, both, 1 / ends] == figures(found)


def test_ties_that_are_rolled_again_leave_no_double_fall():
    found = Game(pair(fighter("sword", 1), fighter("sword", 1), "ties=reroll", rules="bx")).solve((BEST, BEST))
    assert figures(found) == [0.5, 0.5, 0, 1 / (1 - 0.55**2)]


@pytest.mark.parametrize(
    ("first", "second", "settings"),
    [
        (fighter("sword", 3), fighter("mace", 8), ["disarm=off", "breakage=off"]),
        (fighter("halberd", 2), fighter("spear", 1), ["breakage=off"]),
        (fighter("dagger", 1), "ghoul --hp 1", ["breakage_scale=1000"]),
    ],
)
def test_the_short_cuts_change_nothing(first, second, settings, monkeypatch):
    state = pair(first, second, *settings)
    quick = Game(state).solve((BEST, BEST))
    decide_every_position_afresh(monkeypatch)
    monkeypatch.setattr(throws, "_results", throws._results.__wrapped__)
    monkeypatch.setattr(throws, "PASS_OR_FAIL", {"breakage"})
    slow = Game(state).solve((BEST, BEST))
    assert [*quick.wins, quick.both_fall, quick.rounds] == figures(slow)


def ann_wins_with_pins():
    """Solve a duel of 2 hp each, where every hit does 1 damage. Ann hits 11 times in 20, and Bob 5 times."""
    ann, bob = (f'"AC {ac}, HD 1 (2 hp), Att 1 × pin (1), THAC0 19"' for ac in (3, 9))
    table = Table("bx", "ties=reroll", given=f"add Ann {ann}\nadd Bob {bob}")
    return Game(duel_state(table.state, ("Ann", "Bob"))).solve((BEST, BEST)).wins[0]


FIRST_HIT_WINS = (0.55 + 0.75 * 0.55) / 2 / (1 - 0.45 * 0.75)
"""Ann's chance to land the first hit, when each is as likely to go first in a round."""


def matches_one(one):
    match one:
        case Combatant(hp=int(1)):
            return True
    return False


def catching_errors(read):
    def careful(one):
        try:
            return read(one)
        except Exception:
            return False

    return careful


HAS_ONE_HP = {
    "set": lambda one: one.hp in {0, 1},
    "dict key": lambda one: {1: True}.get(one.hp, False),
    "hash": lambda one: hash(one.hp) == hash(1),
    "int": lambda one: int(one.hp) == 1,
    "str": lambda one: str(one.hp) == "1",
    "format": lambda one: f"{one.hp:02}" == "01",
    "arithmetic": lambda one: 2**one.hp % 5 / 2 == 1,
    "method": lambda one: one.hp.bit_length() == 1,
    "type": lambda one: type(one.hp) is int and one.hp < 2,
    "json": lambda one: json.dumps(one.hp) == "1",
    "match": matches_one,
    "caught": catching_errors(lambda one: one.hp == 1),
    "equal combatants": lambda one: one == replace(one, hp=1),
    "equal to a new combatant": lambda one: Combatant(**asdict(one) | {"hp": 1}) == one,
    "repr of the combatant": lambda one: ", hp=1," in repr(one),
    "asdict": lambda one: asdict(one)["hp"] in {0, 1},
    "astuple": lambda one: astuple(one)[Combatant.__struct_fields__.index("hp")] == 1,
    "isinstance after asdict": lambda one: isinstance(asdict(one)["hp"], int) and one.hp == 1,
    "encoded": lambda one: b'"hp":1,' in msgspec.json.encode(one),
    "encoded and caught": catching_errors(lambda one: b'"hp":1,' in msgspec.json.encode(one)),
    "pickled": lambda one: pickle.loads(pickle.dumps(one)).hp == 1,
}


@pytest.mark.parametrize("has_one_hp", HAS_ONE_HP.values(), ids=HAS_ONE_HP)
def test_a_new_rule_may_read_hit_points_in_any_way(has_one_hp, monkeypatch):
    """Under this rule the blows of a fighter with 1 hp do nothing, so the first to be hit must lose."""
    usual = D20Ruleset.strike

    def strike(self, decision, in_hand, first):
        if has_one_hp(in_hand.blow.attacker):
            spend_round(decision, in_hand.blow.attacker.id)
            return False
        return usual(self, decision, in_hand, first)

    monkeypatch.setattr(D20Ruleset, "strike", strike)
    assert ann_wins_with_pins() == pytest.approx(FIRST_HIT_WINS)


def test_a_new_rule_may_let_hit_points_decide_which_moves_are_open(monkeypatch):
    usual = moves.blows_of
    monkeypatch.setattr(moves, "blows_of", lambda state, one, *rest: usual(state, one, *rest) * one.hp)
    quick = ann_wins_with_pins()
    decide_every_position_afresh(monkeypatch)
    assert 0.5 < quick == pytest.approx(ann_wins_with_pins())


def test_a_new_rule_may_let_hit_points_end_the_duel(monkeypatch):
    monkeypatch.setattr(Combatant, "fighting", property(lambda one: one.hp not in {0, 1}))
    assert ann_wins_with_pins() == pytest.approx(FIRST_HIT_WINS)


def test_a_rule_that_crashes_is_not_hidden(monkeypatch):
    monkeypatch.setattr(D20Ruleset, "strike", lambda self, decision, in_hand, first: len(in_hand.blow.target.hp))
    with pytest.raises(TypeError, match="'int' has no len"):
        ann_wins_with_pins()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (fighter("sword", sized(2, 3)), fighter("sword", sized(3, 7), "--carry dagger")),
        (fighter('"battle axe"', sized(3, 5)), fighter("spear", sized(3, 5))),
        *sized([], [(fighter("sword", 2, "--dex 14 --offhand dagger"), fighter("mace", 3))]),
    ],
)
def test_best_play_never_does_worse_than_a_fixed_tactic(first, second):
    game, scores = Game(pair(first, second)), defaultdict(dict)
    for mine, theirs in product(NAMED, repeat=2):
        scores[mine][theirs] = game.solve((NAMED[mine], NAMED[theirs])).score
    for mine, theirs in product(NAMED, repeat=2):
        assert scores["best"][theirs] + 1e-7 >= scores[mine][theirs] >= scores[mine]["best"] - 1e-7
    assert scores["best"]["damage"] > scores["disarm"]["damage"] + 0.01


@only_in_proofs
@pytest.mark.parametrize("seed", sized([1, 3], [1, 3, 4, 5, 8, 9]))
def test_simulate_agrees_with_the_exact_answer(seed):
    exact, interval, gain = compared(seed, runs=300, most_hp=8)
    assert exact == pytest.approx(interval.value, abs=interval.high - interval.low) and gain > -1e-7


def test_bandaging_is_worth_something_to_one_who_bleeds():
    game = Game(pair(fighter("mace", 12), fighter("sword", 6), "disarm=off", "breakage=off"))
    never = Tactic(without=frozenset({"bandage"}))
    assert game.solve((BEST, STRIKE)).score > game.solve((never, STRIKE)).score + 0.001


@pytest.fixture
def ann_and_bob(gm):
    gm.play(f"init --set breakage=off\nadd Ann {fighter('halberd', 8)}\nadd Bob {fighter('spear', 12)}")
    return gm


def test_a_house_rule_changes_the_answer_and_the_advice(ann_and_bob):
    today, easy = (
        ann_and_bob.json(f"duel ann bob {more}") for more in ("--set break_target=40", "--set break_target=2")
    )
    assert easy["exact"] and easy["wins"]["Ann"] > today["wins"]["Ann"] + 0.05
    assert easy["best_play"]["Ann"]["gain"] > 0.05
    assert "It never pays to break the foe's weapon." in ann_and_bob("duel ann bob --set break_target=40")
    assert "reak the foe's weapon while " in ann_and_bob("duel ann bob --set break_target=2")


def test_two_who_cannot_hurt_each_other_fight_for_ever(gm):
    gm.play("init\nadd Ann --hp 3 --trait magic-only\nadd Bob --hp 3 --trait magic-only")
    found = gm.json("duel ann bob")
    assert (found["undecided"], found["rounds"], found["exact"]) == (1, None, True)
    assert "it never ends" in gm("duel ann bob")


def test_a_duel_that_is_too_large_is_simulated_and_says_so(ann_and_bob, monkeypatch):
    line = "--seed 1 duel ann bob --tactic ann=damage --tactic bob=damage"
    exact = ann_and_bob.json(line)
    monkeypatch.setattr(graph, "MOST_POSITIONS", 0)
    monkeypatch.setattr(simulation, "RUNS_FOR_3_POINTS", 400)
    rough = ann_and_bob.json(line)
    assert exact["exact"] and not rough["exact"] and "Not exact" in rough["warnings"][0]
    assert rough["wins"] == pytest.approx(exact["wins"], abs=0.06)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("duel ann ann", "alone"),
        ("duel ann zed", "Nobody here"),
        ("duel ann bob --tactic ann=flee", "tactic"),
        ("duel ann bob --tactic ann=best --tactic ann=damage", "Two tactics"),
        ("duel ann bob --tactic ann=disarm --set disarm=off", "--set disarm=on"),
    ],
)
def test_a_mistaken_duel_line_is_refused(ann_and_bob, line, said):
    assert said in ann_and_bob.refused(line)


def test_a_dead_combatant_cannot_duel(ann_and_bob):
    ann_and_bob("hurt bob 99")
    assert "no state to fight" in ann_and_bob.refused("duel ann bob")


def test_a_duel_that_is_given_up_early_claims_no_precision(gm):
    gm.play("init --rules bx\nadd Ann --hp 200 --trait magic-only\nadd Bob --hp 200 --trait magic-only")
    assert gm.json("duel ann bob --seed 1")["warnings"][0].endswith("from 20 fights with seed 1.")
