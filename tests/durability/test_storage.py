import vendor_review
from tests.sites import page, serving

LINES = ["We encrypt customer data at rest in vault {}.", *["Watering can {} is refilled on Mondays, by rota."] * 99]
# Real pages are mostly markup: about 90 KB, of which a tenth is text.
MARKUP = "<style>" + ".fern { color: green }" * 3500 + "</style>"


def stored_for(count, home):
    """The size of a site of so many pages, and of all that its review stores."""
    paths = ["/", *(f"/legal/security-{n}x" for n in range(count - 1))]
    pages = {
        path: page(
            "Security", MARKUP, *(line.format(f"{n}-{k}") for k, line in enumerate(LINES * 2)), links=paths[n:][:40]
        )
        for n, path in enumerate(paths)
    }
    with serving(pages) as site:
        assert vendor_review.review(site.url, home=home, max_pages=5000).state["pages_fetched"] == count
    return sum(map(len, pages.values())), sum(path.stat().st_size for path in home.rglob("*") if path.is_file())


def test_thirty_pages_take_less_than_twice_their_size_plus_five_megabytes(home):
    documents, stored = stored_for(30, home)
    assert stored < 2 * documents + 5_000_000
