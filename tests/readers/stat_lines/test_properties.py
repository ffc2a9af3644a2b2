import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.kernel.refusal import Refusal
from ledger.readers.book.bringing import read_newcomers
from ledger.readers.stat_lines.reading import read_stat_block
from tests.support.sizes import sized
from tests.support.stat_blocks import LAYOUTS, STYLES, labyrinth_lord, monsters
from tests.support.table import Table

STATE = Table("bx").state
texts = st.builds(
    lambda one, style, layout: LAYOUTS[layout](style(one)[0]),
    monsters(),
    st.sampled_from(STYLES),
    st.sampled_from([*LAYOUTS]),
)


@pytest.mark.parametrize("style", STYLES)
@settings(max_examples=sized(10, 25))
@given(one=monsters())
def test_known_figures_are_read_back_from_every_layout(style, one):
    fields, own = style(one)
    figures = own | {"ac": one.ac, "hit_dice": one.hd, "stars": one.stars, "hp": (str(one.hp),)}
    figures |= {"morale": one.morale, "xp": one.xp}
    # A bare number of attacks leaves them without names.
    named = style is not labyrinth_lord
    blows = [
        [(blow.name * named, blow.damage, blow.rider) for blow in routine for _ in range(blow.count)]
        for routine in one.routines
    ]
    for layout in LAYOUTS.values():
        block = read_stat_block(text := layout(fields))
        read = [
            [(each.name, each.damage, "".join(each.riders)) for each in routine for _ in range(each.count)]
            for routine in block.routines
        ]
        said = vars(block) | {kind: block.text_of(kind) for kind in ("move", "appearing")}
        assert ({field: said[field] for field in figures}, read) == (figures, blows), text


@pytest.mark.parametrize("stray", ["zork", "(zork)", "+ zork", "Zork:", "7d7", "+ 7d7", "or 7d7", "(7d7 zork)"])
@settings(max_examples=sized(20, 60))
@given(text=texts, data=st.data())
def test_a_stray_word_anywhere_is_stored_or_refused(stray, text, data):
    at = data.draw(st.sampled_from([gap.start() for gap in re.finditer(r"\s|$", text)]))
    text = f"{text[:at]} {stray}{text[at:]}"
    try:
        stored = repr(read_newcomers(STATE, "x", "1", text, [], [])).lower()
    except Refusal:
        return
    assert all(word in stored for word in re.findall("zork|7d7", stray.lower())), text
