"""Requests a site, and what they cost in recall against a crawl that reads every lead.

    python -m benchmarks.crawl_coverage CORPUS [SITE ...]

CORPUS is a folder of saved sites, which is not shipped: sites/, labels/, replay.py and score.py.
"""

import json
import os
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path
from unittest import mock

import vendor_review
from vendor_review.state.hashing import content_hash

BUDGETS = {"default": {}, "every lead": {"max_pages": 20_000}}


def review(archive, labelled, options):
    from replay import replaying
    from score import judge

    with replaying(archive) as replay, tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, replay.env):
        state = vendor_review.review(labelled["start_url"], home=home, **options).state
    read = {page["content_hash"] for page in state["pages"]}
    tally = Counter(requests=len(replay.requests), pages=state["pages_fetched"])
    for name, label in labelled["labels"].items():
        verdict = judge(name, state["requirements"][name], label)
        tally["wrong"] += verdict.startswith("wrong")
        if "unknown" not in (label["answer"], *label.get("also", [])):  # as the scorer counts recall
            bodies = filter(None, map(replay.site.body_at, label.get("urls", [])))
            tally["labels"] += 1
            tally["reached"] += any(content_hash(body) in read for body in bodies)
            tally["right"] += verdict == "right"
    return tally


def main(corpus, *only):
    sys.path.insert(0, corpus)
    sys.dont_write_bytecode = True
    files = [path for path in sorted(Path(corpus, "labels").glob("*.json")) if not only or path.stem in only]
    for budget, options in BUDGETS.items():
        sites = {
            path.stem: review(Path(corpus, "sites", f"{path.stem}.zip"), json.loads(path.read_bytes()), options)
            for path in files
        }
        print(*(f"{name} {site['right']}" for name, site in sites.items()), sep=", ", file=sys.stderr)
        total, requests = sum(sites.values(), Counter()), [site["requests"] for site in sites.values()]
        print(
            f"{budget}: median {statistics.median(requests):g} requests (most {max(requests)}, sum {sum(requests)}); "
            f"of {total['labels']} labelled answers, a page read for {total['reached']} and {total['right']} found; "
            f"{total['wrong']} wrong findings"
        )


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
