import pytest


@pytest.fixture
def _no_waiting_for_the_disk():
    """Override the suite's fixture, so that these tests flush as Affray does."""
