import pytest

import vendor_review
from tests.sites import page, serving
from vendor_review import demo


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A review of the demo vendor, whose site is gone. Tests only look at it."""
    with demo.serve() as url:
        return vendor_review.review(url, home=tmp_path_factory.mktemp("finished"))


@pytest.fixture
def site():
    pages = {
        "/": page("Acme", "Rotas for everyone.", links=["/security", "/pricing"]),
        "/security": page("Security", "We hold a SOC 2 Type II report."),
        "/pricing": page("Pricing", "<h2>Team</h2>", "$12 per user per month"),
    }
    with serving(pages) as opened:
        yield opened
