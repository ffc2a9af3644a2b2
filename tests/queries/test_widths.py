import pytest

from ledger.text.lines import fitted, width_of


@pytest.mark.parametrize(
    ("text", "width"), [("Brom", 4), ("2 × claw", 8), ("Zoe\u0308", 3), ("雪女", 4), ("a\u200bb", 2)]
)
def test_width_is_in_a_terminals_columns(text, width):
    assert width_of(text) == width


def test_a_wide_name_is_cut_and_padded_to_its_column():
    assert fitted("雪女雪女", 6) == "雪女… "


def test_long_names_that_differ_only_at_the_end_can_be_told_apart(gm):
    gm.play('init\nadd "Guard of the Northern Tower Gate" --count 2 --hp 4')
    assert [line.split("  ")[1] for line in gm("status").splitlines()[-2:]] == [
        "Guard of the …ate1",
        "Guard of the …ate2",
    ]
