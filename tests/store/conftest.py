import pytest

from vendor_review.store import open_store


@pytest.fixture(params=["local", "postgres"])
def store(request):
    """An empty store of each kind. `open_store()`, the API and commands that the test starts all reach the same one."""
    if request.param == "postgres":
        request.getfixturevalue("database")
    return open_store()
