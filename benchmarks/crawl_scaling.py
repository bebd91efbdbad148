"""What a whole review costs as a site and its sitemap grow tenfold.

python -m benchmarks.crawl_scaling
"""

import sys

from benchmarks.timed_review import timed_review
from tests.sites import page, serving

CORE = ["/terms", "/privacy", "/security", "/pricing", "/legal/dpa"]
SENTENCES = [
    "Planners see every shift of team {} on one board.",
    "Customer data in workspace {} is encrypted at rest.",
    "Reports for region {} can be exported each week.",
]
REPEATS = 3


def site_of(size):
    paths = [*CORE, *(f"/product/part-{n}x" for n in range(size - len(CORE) - 1))]
    return {
        path: page(path, *(line.format(f"{n}.{k}") for k in range(20) for line in SENTENCES), links=paths[n:][:40])
        for n, path in enumerate(["/", *paths])
    }


def measure(label, pages, listed=0, flags=()):
    with serving(pages) as site:
        posts = [f"/blog/how-teams-plan-week-{n}x" for n in range(listed - len(pages))]
        locations = "".join(f"<url><loc>{site.url}{path[1:]}</loc></url>" for path in [*posts, *pages])
        site.pages["/sitemap.xml"] = f"<urlset>{locations}</urlset>"
        run = min((timed_review(site.url, *flags) for _ in range(REPEATS)), key=lambda run: run.cpu_seconds)
    requests, read = len(site.requests) // REPEATS, run.report["pages_fetched"]
    print(f"{label:34} {requests:4} requests {read:4} pages {run.cpu_seconds:6.2f} CPU s {run.megabytes:5.0f} MB")
    return run.cpu_seconds


def main():
    everything = ("--max-pages", "5000")
    ratios = {
        "site, default budget": 1 / measure("30 pages", site_of(30)) * measure("300 pages", site_of(300)),
        "site, read whole": 1
        / measure("30 pages, read whole", site_of(30), flags=everything)
        * measure("300 pages, read whole", site_of(300), flags=everything),
        "sitemap": 1
        / measure("sitemap of 5,000", site_of(30), 5000)
        * measure("sitemap of 50,000", site_of(30), 50_000),
    }
    for name, ratio in ratios.items():
        print(f"ten times the {name}: {ratio:.1f} times the CPU")
    return 0 if max(ratios.values()) <= 10 else 1


if __name__ == "__main__":
    sys.exit(main())
