import pytest

from tests.support.transcripts import PAGES, refreshed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_shown_runs_and_prints_what_is_shown(page):
    assert refreshed(page) == page.read_text(encoding="utf-8"), "`make docs` brings the output up to date"
