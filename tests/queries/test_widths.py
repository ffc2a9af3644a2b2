import pytest

from ledger.text.lines import fitted, width_of


@pytest.mark.parametrize(
    ("text", "width"), [("Brom", 4), ("2 × claw", 8), ("Zoe\u0308", 3), ("雪女", 4), ("a\u200bb", 2)]
)
def test_width_is_in_a_terminals_columns(text, width):
    assert width_of(text) == width


def test_a_wide_name_is_cut_and_padded_to_its_column():
    assert fitted("雪女雪女", 6) == "雪女… "
