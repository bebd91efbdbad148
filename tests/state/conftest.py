import pytest

import vendor_review
from tests.sites import serving
from tests.vendor import PAGES


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    with serving(PAGES) as site:
        run = vendor_review.review(site.url, home=tmp_path_factory.mktemp("home"))
    assert run.state["requirements"]["breach_notification"]["value"] == 72
    return run
