"""Figures at the edge of a table, and chances that must agree with the rolls that they are of."""

from fractions import Fraction

from msgspec.structs import replace

from ledger.core.state_changes import changed
from ledger.game.effects import reach
from ledger.model.effects import Effect
from tests.support.table import Table

CAST = "add Odo --class cleric --level 2 --hp 9\nadd Ann --class fighter --hp 9 --wis 18 --side foes"


def test_a_charisma_below_3_counts_as_3():
    table = Table("bx", given=f"{CAST}\nset odo cha=3")
    (*_, at_three) = table.do("react --by odo 4 4")
    odo = table.state.on_stage["2.0"]
    table.state = changed(table.state, odo.id, sheet=replace(odo.sheet, charisma=2))
    assert table.do("react --by odo 4 4")[-1].total == at_three.total == 6


def test_a_rule_that_calls_for_a_save_against_a_spell_has_the_chance_of_that_save():
    rule = "when cast, if target fails save against death: target takes 1 damage"
    table = Table("bx", given=f'{CAST}\nrules add doom --rule "{rule}"')
    events = table.do("cast odo protection from evil ann -d save=1")
    chances = {type(each).__name__: getattr(each, "ruling", each) for each in events}
    assert chances["SaveRolled"].chance + chances["RuleTried"].chance == 10**12


def test_the_odds_of_a_power_on_one_target_count_what_it_gains_against_one():
    state = Table("bx", given=CAST).state
    odo, ann = state.on_stage.values()
    plain, alone = (reach.chance(state, Effect(save="death", alone_mod=each), ann, odo) for each in (0, -2))
    assert alone - plain == Fraction(2, 20)
