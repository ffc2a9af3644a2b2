import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.dice.chances import spread, top_face
from ledger.dice.formula import throw
from ledger.dice.notation import parse, tidy
from ledger.kernel.refusal import Refusal
from ledger.model.rulings import Face


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        *[("D6", "1d6"), ("d%", "1d100"), ("1D20 + -1 + 0", "1d20-1+0"), ("2d6 x 10", "2d6×10"), ("1d6–1", "1d6-1")],
        *[("2d20KH", "2d20kh1"), ("4d6kl3", "4d6kl3"), ("1d8!", "1d8!"), ("(1d4+1)*10", "(1d4+1)×10"), ("7", "7")],
        *[("2-8", "2d4"), ("1–6", "1d6"), ("3-18", "3d6"), ("2-5", "1d4+1"), ("2-7", "1d6+1"), ("3-6", "1d4+2")],
        *[("1-6+1", "1d6+1"), ("2-8×10", "2d4×10"), ("1d20+1-3", "1d20+1-3"), ("5-2", "5-2"), ("1d6 +  + 2", "1d6+2")],
    ],
)
def test_dice_are_read_as_the_books_write_them(typed, read):
    assert tidy(typed) == read


@pytest.mark.parametrize(
    "typed",
    ["", "d", "d0", "0d6", "1d1!", "1001d6", "600d6+600d6", "1d6+", "(1d6", "1d6)", "2d6kh3", "1d6 2", "d٦", "1d6/2"],
)
def test_what_is_not_dice_is_refused(typed):
    with pytest.raises(Refusal):
        parse(typed)


@given(st.integers(0, 60), st.integers(1, 60))
def test_a_range_runs_from_its_low_to_its_high(low, width):
    totals = spread(parse(f"{low}-{low + width}")).ways
    assert (min(totals), max(totals)) == (low, low + width)


def _dice(count, sides, keep):
    pool = icepool.d(sides).pool(count)
    return {"": (f"{count}d{sides}", pool.sum()), "kh": (f"{count}D{sides}kh", pool.highest(1).sum())}.get(
        keep, (f"{count}d{sides}kl", pool.lowest(1).sum())
    )


def _joined(left, sign, right):
    die = left[1] + right[1] if sign == "+" else left[1] - right[1] if sign in "-–" else left[1] * right[1]
    return f"({left[0]}) {sign} ({right[0]})", die


FORMULAS = st.recursive(
    st.builds(_dice, st.integers(1, 3), st.integers(1, 6), st.sampled_from(["", "kh", "kl"]))
    | st.integers(0, 9).map(lambda number: (str(number), icepool.Die([number]))),
    lambda inner: st.builds(_joined, inner, st.sampled_from("+-–×x*"), inner),
    max_leaves=4,
)


@given(FORMULAS, st.randoms())
def test_any_formula_has_icepools_chances_and_survives_being_stored(written, random):
    text, die = written
    ways, out_of = spread(parse(tidy(text)))
    assert {total: count * die.denominator() for total, count in ways.items()} == {
        total: count * out_of for total, count in die.items()
    }
    assert tidy(tidy(text)) == tidy(text)
    assert throw(parse(text), lambda sides: Face(sides, random.randint(1, sides), "tool"))[0] in ways


@given(st.text("0123456789dD%khl!+-×() ", max_size=25))
def test_any_text_is_read_or_refused(text):
    try:
        formula = parse(text)
    except Refusal as refusal:
        assert refusal.hint
    else:
        assert tidy(str(formula)) == tidy(tidy(str(formula)))


def test_the_top_face_of_a_kept_die_is_any_die_showing_it():
    assert [top_face(parse(text)) for text in ("2d6kh", "2d6kl", "2d4+1", "1d6!", "3")] == [
        (6, pytest.approx(11 / 36)),
        (6, pytest.approx(1 / 36)),
        (9, 1 / 16),
        None,
        None,
    ]


@pytest.mark.parametrize(("text", "quoted"), [("x", '"x" stands'), ("max", '"max" is not'), ("2××3", '"×" stands')])
def test_a_refusal_quotes_what_was_typed(text, quoted):
    with pytest.raises(Refusal, match=quoted):
        parse(text)
