import pytest

from tests.durability.fuzz import fuzz
from tests.durability.fuzz_targets import BOOK_READERS, TARGETS
from tests.support.sizes import sized


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_gives_a_result_or_a_refusal(name):
    tally, crashes = fuzz(name, 1, sized(12, 25) if TARGETS[name] in BOOK_READERS else sized(50, 300))
    assert crashes == {}
    assert tally["read"] and tally["refused"]
