from collections import Counter
from dataclasses import replace

import pytest
from scipy import stats

from analytics.statistics import luck_tables
from analytics.statistics.luck import DieRecord, LuckReport, tails
from analytics.statistics.luck import tested as with_tests
from ledger.app.screen import tool_charts

pytestmark = pytest.mark.usefixtures("shared_warehouse")


def die(counts, roller="Ada", source="table"):
    return DieRecord(roller, source, len(counts), {face: int(times) for face, times in enumerate(counts, 1) if times})


def rolls(gm, options=""):
    return {(each["roller"], each["source"], each["sides"]): each["n"] for each in gm.json(f"luck {options}")["tests"]}


def test_three_hits_of_nearly_six_expected_have_the_right_tails():
    chances = [(21 - needs) / 20 for needs in (19, 19, 17, 17, 15, 13, 11, 8, 6, 4, 4, 3)]
    so_few, so_many = tails(Counter(chances), 3)
    assert round(so_few, 4) == 0.0460
    assert (so_few, so_many) == pytest.approx((stats.poisson_binom.cdf(3, chances), stats.poisson_binom.sf(2, chances)))


def test_certain_and_impossible_hits_add_no_luck():
    assert tails({1.0: 3, 0.0: 2, 0.5: 1}, 4) == pytest.approx((1, 0.5))


def test_a_long_campaign_keeps_its_precision():
    assert tails({0.3: 100_000}, 29_000)[0] == pytest.approx(stats.binom.cdf(29_000, 100_000, 0.3), rel=1e-6, abs=0)


@pytest.mark.parametrize("counts", [[5] * 6, [0, 9, 4, 7, 12, 3], [3, 8] * 10, [900, 1100]])
def test_pearson_agrees_with_scipy(counts):
    (found,) = with_tests([die(counts)])
    assert (found.chi2, found.p) == pytest.approx(tuple(stats.chisquare(counts)))


def test_a_die_is_tested_from_five_rolls_a_face():
    assert [each.verdict for each in with_tests([die([29, 0, 0, 0, 0, 0]), die([30, 0, 0, 0, 0, 0])])] == [
        "too few",
        "uneven",
    ]


def test_holm_steps_down_and_stops_at_the_first_that_passes():
    # Alone, 62 heads in 100 has p = 0.016, and 70 has p = 0.00006.
    slight, gross, even, few = die([62, 38]), die([70, 30]), die([50, 50]), die([1, 1])
    assert [each.verdict for each in with_tests([slight, gross, few])] == ["uneven", "uneven", "too few"]
    assert [each.verdict for each in with_tests([slight, gross, even])] == ["no sign", "uneven", "no sign"]
    assert [each.verdict for each in with_tests([slight, slight])] == ["no sign", "no sign"]


def test_an_uneven_die_is_shown_with_the_size_of_its_bias(duel):
    duel.play("".join(f"roll d6 -d {face} --by Zed\n" for face in [6] * 20 + [1, 2, 3, 4, 5] * 2))
    page = duel("luck")
    assert "6 came up on 66.7% of 30 rolls, against 16.7%, and the average is 5.00, against 3.5" in page
    assert f"6     20  {'█' * 20}\n" in page
    assert "fair" not in page
    assert "cheat" not in page


def test_a_large_die_is_drawn_in_bands():
    assert [row[:2] for row in luck_tables.histogram([die([1] * 100)]).rows[::19]] == [["1–5", 5], ["96–100", 5]]


def test_a_die_with_no_sign_of_bias_is_never_called_fair():
    *_, last = luck_tables.pages(LuckReport([], with_tests([die([5] * 20)])))
    assert last.text == "In 1 test, there is no sign of an uneven die."


@pytest.mark.parametrize(
    ("then", "counted"),
    [(["undo"], 0), (["undo --rolled"], 1), (["undo", "redo"], 1), (["undo --rolled", "redo", "undo"], 0)],
)
def test_a_typed_die_that_is_undone_is_a_typo_unless_it_was_rolled(duel, then, counted):
    for line in ("attack brom orc 2", *then):
        duel(line)
    assert rolls(duel).get(("Brom", "table", 20), 0) == counted


def test_the_tools_dice_count_even_when_undone_and_announced_rolls_have_no_face(duel):
    duel.play("attack orc brom\nundo\nattack brom orc miss")
    assert {key: n for key, n in rolls(duel).items() if key[2] == 20} == {("GM", "tool", 20): 1}
    assert [(each["roller"], each["attacks"]) for each in duel.json("luck")["hits"]] == [("Brom", 1)]


def test_who_takes_a_player_a_combatant_or_any_roller(duel):
    duel.play(
        "set brom played_by=Ada\nattack brom orc 2\nset brom name=Bran\nsession end\n"
        "roll d20 -d 3 --by ada\nroll d4 -d 1 --by Zed"
    )
    assert rolls(duel, "--who ad") == {("Ada", "table", 20): 2}
    assert rolls(duel, "--who ada --session 2") == rolls(duel, "--who bran") == {("Ada", "table", 20): 1}
    assert rolls(duel, "--who zed") == {("Zed", "table", 4): 1}
    assert 'Did you mean "Bran"' in duel.refused("luck --who bram")


def test_an_empty_campaign_has_too_few_rolls(gm):
    gm("init")
    assert gm.json("luck") == {"hits": [], "tests": [], "unknown": 0}
    assert "too few rolls" in gm("luck")
    assert "Nobody has been added" in gm.refused("luck --who ada")


def test_a_die_whose_misses_were_announced_has_no_average(duel):
    duel.play("attack brom orc 17 1\nattack brom orc miss\nattack orc brom 2")
    data = duel.json("luck")
    means = {(each["roller"], each["sides"]): each["mean"] for each in data["tests"]}
    assert (means["Brom", 20], means["Brom", 6], means["GM", 20]) == (None, 1, 2)
    assert "17.0" not in duel("luck") and "gets no average" in duel("luck")
    _, faces = tool_charts.luck(data)
    assert "without 1 that" in faces.title and {bar.expected for bar in faces.bars} == {None}


def test_a_die_that_is_uneven_however_its_unknown_throws_fell_is_given_no_size():
    (found,) = with_tests([replace(die([90, 2, 2, 2, 2, 2]), unknown=3)])
    assert luck_tables.bias(found) == "The d6 of Ada (table) is uneven, however its 3 unknown throws fell."
