"""When two spellings name one company."""

import re
import unicodedata

_LEGAL_FORM = re.compile(
    r"(?: (?:inc|incorporated|llc|llp|lp|ltd|limited|corp|corporation|co|company|plc|pbc|pty|pte|gmbh|ag|ug|kg|se"
    r"|sa|sas|sarl|sl|srl|spa|bv|nv|ab|as|aps|oy|ou))+$"
)


def plain_name(name: str) -> str:
    """Without case, accents and punctuation."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", letters.replace(".", "")))


def company_key(name: str) -> str:
    """ "Stripe, Inc." and "Stripe (payments)" are both "stripe"."""
    return _LEGAL_FORM.sub("", plain_name(re.sub(r"(?<=\S) ?\([^()]*\)", "", name))) or name


def is_legal_form(text: str) -> bool:
    return bool(_LEGAL_FORM.fullmatch(f" {plain_name(text)}"))


def mentions(name: str, company: str) -> bool:
    """Whether the name holds the company's as whole words: "Amazon Web Services (AWS)" holds "AWS"."""
    return f" {company_key(company)} " in f" {plain_name(name)} "
