"""Stores two real runs of the demo, one finished and one stopped midway, as the fixture of today's schema.

Run it once, when a schema is first released: python scripts/store_fixture.py
"""

import os
import sys
import tempfile
import zipfile
from pathlib import Path

import vendor_review
from vendor_review import demo
from vendor_review.cli import main
from vendor_review.store.migrations import current_schema

target = Path(__file__).parents[1] / "tests" / "durability" / "stored" / f"schema-{current_schema()}.zip"
if target.exists():
    sys.exit(f"{target.name} exists. The fixture of a released schema is never written again.")

with tempfile.TemporaryDirectory(prefix="vendor-review-") as home, demo.serve() as url:
    os.environ["VENDOR_REVIEW_HOME"] = home
    finished = vendor_review.review(url, policy="standard")
    main(["decide", finished.run_id, "--reviewer", "Security lead", "--sign-off", "rejected", "--reason", "A fixture."])
    demo.mark(vendor_review.review(url, stop_before="verify"))
    target.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(Path(home).rglob("*")):
            archive.write(path, path.relative_to(home))
