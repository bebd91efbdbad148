import sys

from vendor_review.cli import main

if __name__ == "__main__":
    sys.exit(main())
