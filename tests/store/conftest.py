import pytest

from tests.store import season


@pytest.fixture(scope="session")
def chosen():
    """The seeded season, seen through some filters."""
    with season.holding(season.SEASON) as selection:
        yield selection
