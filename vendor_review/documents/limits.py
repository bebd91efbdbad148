"""How much of a document is read. Each limit stands well above what real sites bring."""

MAX_NESTING = 1_000
MAX_TAGS = 500_000
MAX_CHARACTERS = 5_000_000  # of text
MAX_PASSAGES = 200_000
MAX_PDF_PAGES = 1_000
MAX_DOCX_BYTES = 50_000_000  # of XML, once unpacked
MAX_COLUMNS = 40


class UnreadableError(Exception):
    """Raised by a reader that gives up; `read_document` turns it into an obstacle."""

    def __init__(self, kind: str, reason: str) -> None:
        super().__init__(reason)
        self.kind = kind


def check_nesting(depth: int, limit: int = MAX_NESTING) -> None:
    if depth > limit:
        raise UnreadableError("too_deep", f"its markup is nested more than {limit:,} levels deep")


def check_length(characters: int) -> None:
    _check_size(characters, MAX_CHARACTERS, "characters of text")


def check_tags(count: int) -> None:
    _check_size(count, MAX_TAGS, "tags")


def check_passages(count: int) -> None:
    _check_size(count, MAX_PASSAGES, "lines, sentences or table cells")


def _check_size(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise UnreadableError("too_large", f"it holds more than {limit:,} {what}")
