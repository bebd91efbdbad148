"""What a review stores, beside the size of its documents, from 30 to 300 pages.

python -m benchmarks.storage
"""

import tempfile
from pathlib import Path

from tests.durability.test_storage import stored_for


def main():
    print("pages  documents MB  stored MB  allowed MB  stored KB a page")
    for count in (30, 100, 300):
        with tempfile.TemporaryDirectory() as home:
            documents, stored = stored_for(count, Path(home))
        documents, stored = documents / 1e6, stored / 1e6
        print(f"{count:5} {documents:13.2f} {stored:10.2f} {2 * documents + 5:11.2f} {1000 * stored / count:17.1f}")


if __name__ == "__main__":
    main()
