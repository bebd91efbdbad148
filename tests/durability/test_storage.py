import vendor_review
from tests.sites import page, serving


def test_thirty_pages_take_less_than_twice_their_size_plus_five_megabytes(home):
    paths = [f"/legal/security-{chr(97 + n // 5)}{chr(97 + n % 5)}" for n in range(29)]
    lines = ["We encrypt customer data at rest in vault {}.", *["Watering can {} is refilled on Mondays."] * 30]
    pages = {
        path: page("Security", *(line.format(f"{n}-{k}") for k, line in enumerate(lines * 4)), links=paths)
        for n, path in enumerate(["/", *paths])
    }
    with serving(pages) as site:
        assert vendor_review.review(site.url, max_pages=2000).state["pages_fetched"] == 30
    stored = sum(path.stat().st_size for path in home.rglob("*") if path.is_file())
    assert stored < 2 * sum(map(len, pages.values())) + 5_000_000
