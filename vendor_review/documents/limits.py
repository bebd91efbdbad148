"""How much of a document is read. Each limit stands well above what real sites bring."""

MAX_NESTING = 1_000
MAX_TAGS = 500_000
MAX_CHARACTERS = 10_000_000
MAX_PDF_PAGES = 1_000
MAX_DOCX_BYTES = 50_000_000  # of XML, once unpacked
MAX_COLUMNS = 64


class UnreadableError(Exception):
    """Raised by a reader that gives up; `read_document` turns it into an obstacle."""

    def __init__(self, kind: str, reason: str) -> None:
        super().__init__(reason)
        self.kind = kind


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise UnreadableError("too_deep", f"its markup is nested more than {MAX_NESTING:,} levels deep")


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise UnreadableError("too_large", f"it holds more than {MAX_CHARACTERS:,} characters")


def check_tags(count: int) -> None:
    if count > MAX_TAGS:
        raise UnreadableError("too_large", f"it holds more than {MAX_TAGS:,} tags")
