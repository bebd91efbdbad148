"""A whole review beside a keyword search and beside Scrapy, on saved sites at 150 ms a request.

    python -m benchmarks.review_speed CORPUS [SITE ...]

CORPUS is a folder of saved sites, which is not shipped: sites/, labels/, replay.py and keyword_baseline.py.
Scrapy (pip install scrapy) only downloads the URLs that the review asked for, over four connections.
"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.timed_review import timed_review

LATENCY_MS = 150
DOWNLOADER = """
import sys, scrapy
from scrapy.crawler import CrawlerProcess

class Downloader(scrapy.Spider):
    name, start_urls = "downloader", sys.argv[1:]
    def parse(self, response):
        pass

process = CrawlerProcess(dict(
    CONCURRENT_REQUESTS=4, CONCURRENT_REQUESTS_PER_DOMAIN=4, DOWNLOAD_DELAY=0, REDIRECT_ENABLED=False,
    RETRY_ENABLED=False, TELNETCONSOLE_ENABLED=False, LOG_ENABLED=False,
))
process.crawl(Downloader)
process.start()
"""


def seconds_of(replay, *arguments):
    replay.requests.clear()
    began = time.perf_counter()
    subprocess.run([sys.executable, *arguments], env=replay.env, stdout=subprocess.DEVNULL, check=True)
    assert replay.requests, "it asked for nothing"
    return time.perf_counter() - began


def measure(corpus, labelled):
    from replay import replaying

    url = labelled["start_url"]
    with replaying(corpus / "sites" / f"{labelled['site']}.zip", LATENCY_MS) as replay:
        review = timed_review(url, env=replay.env)
        asked = [address for _, address in replay.requests]
        return {
            "review s": review.seconds,
            "review CPU s": review.cpu_seconds,
            "review MB": review.megabytes,
            "review requests": len(asked),
            "keywords s": seconds_of(replay, corpus / "keyword_baseline.py", url),
            "keywords requests": len(replay.requests),
            "Scrapy s": seconds_of(replay, "-c", DOWNLOADER, *asked),
        }


def main(corpus, *chosen):
    sys.path.insert(0, str(corpus))
    sites = [json.loads(path.read_text()) for path in sorted((corpus / "labels").glob("*.json"))]
    rows = [measure(corpus, site) for site in sites if not chosen or site["site"] in chosen]
    median = {key: statistics.median(row[key] for row in rows) for key in rows[0]}
    print(f"{len(rows)} sites{'median':>20}{'most':>8}")
    for key, value in median.items():
        print(f"{key:20}{value:8.2f}{max(row[key] for row in rows):8.2f}")
    for other in ("keywords", "Scrapy"):
        print(f"review / {other}: {median['review s'] / median[f'{other} s']:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
