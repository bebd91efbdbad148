"""Which company contracts or operates, as opposed to all the others that a site names."""

import re
from collections import Counter

from vendor_review.language.names import letters
from vendor_review.language.text import fold
from vendor_review.language.values.companies import Company, company_key, read_companies
from vendor_review.language.values.suppliers import read_known_suppliers
from vendor_review.language.values.vocabulary import Words
from vendor_review.language.vocabulary import US
from vendor_review.verification.clause import Clause
from vendor_review.verification.reading import Outcome, Reading, RefutedError
from vendor_review.verification.settling import conflict
from vendor_review.verification.values.context import above, cite, words_for

_CHECKS = ["legal_form", "is_the_vendor", "not_a_supplier_or_former_name"]
_NAMED, _OWNER, _PARTY = 1, 2, 3
_LEGAL_PAGES = ("terms", "privacy", "dpa", "sla", "imprint")
_DEFINITION = re.compile(r"[^()]{0,220}?\(([^()]{2,160})\)")
_QUOTED = re.compile(r"[\"'] ?(?:the )?([^\"',]{1,40}?)[,.]? ?[\"']")


def read(clause: Clause) -> Reading:
    words = words_for("entities", clause)
    companies = read_companies(clause.text, words.language)
    if not companies:
        raise RefutedError("it names no company with its legal form", promise=-1)
    strength, company = max(((_role(clause, one, companies, words), one) for one in companies), key=lambda pair: pair[0])
    if not strength:
        raise RefutedError(f"it names {company.name}, but not as the vendor", promise=_bears_brand(clause, company))
    verb = "Contracts or operates as" if strength == _PARTY else "Names itself as"
    return Reading(
        clause,
        "yes",
        cite([clause]),
        f"{verb} {company.name.rstrip('.')}.",
        value=company.name,
        value_spans=[clause.span(company.start, company.end)],
        checks=_CHECKS,
        strength=strength,
    )


def _role(clause: Clause, company: Company, companies: tuple[Company, ...], words: Words) -> int:
    """How firmly the passage presents the company as the vendor; 0 if it does not."""
    following = next((other.start for other in companies if other.start > company.start), None)
    before = fold(clause.vendor.masked(_run_up(clause) + clause.text[: company.start]))[-300:]
    after = fold(clause.vendor.masked(clause.text[company.end : following]))
    own = _bears_brand(clause, company)
    defined = _defined_as_vendor(after, words)
    if words.ends("not_the_vendor_before", before) and not (own and defined):
        return 0
    if words.starts("not_the_vendor_after", after) or (not own and _is_a_supplier(clause, company, words)):
        return 0
    if defined or words.starts("party_after", after):
        return _PARTY
    runs = words.ends("runs_before", before)
    if runs and (own or words.has("product", before[: runs.end()])):
        return _PARTY
    if words.ends("party_before", before) and (own or clause.page.kind in _LEGAL_PAGES):
        return _PARTY
    if words.ends("copyright_before", before) or words.starts("copyright_after", after):
        return _OWNER
    if _heads_the_imprint(clause, company):
        return _PARTY
    registered = words.starts("registered_after", after) and clause.page.kind in (*_LEGAL_PAGES, "about")
    if registered or (clause.passage.region == "footer" and (own or runs)):
        return _OWNER if own or runs else _NAMED
    return _NAMED * (own or (words.has("contact_section", above(clause)) and clause.page.kind in _LEGAL_PAGES))


def _run_up(clause: Clause) -> str:
    """A name on a line of its own completes the line above it."""
    earlier = clause.neighbour(-1)
    if earlier is None or (earlier.text.endswith(".") and len(earlier.text) > 12):
        return ""
    return earlier.text + (": " if len(earlier.text) < 30 and earlier.text[-1].isalpha() else " ")


def _bears_brand(clause: Clause, company: Company) -> bool:
    stem = letters(company.stem)
    brands = [letters(name) for name in clause.vendor.names]
    return any(stem.startswith(brand) or (len(stem) > 3 and brand.startswith(stem)) for brand in brands)


def _defined_as_vendor(after: str, words: Words) -> bool:
    """Whether a bracket after the name says that it will be called "we", "Provider" or by the brand."""
    position = 0
    while bracket := _DEFINITION.match(after, position):
        names = _QUOTED.findall(bracket[1]) or re.split(r", | or |/", re.sub(r"^(?:hereinafter|the) ", "", bracket[1]))
        if any(words["other_party"].fullmatch(name) for name in names) or words.has("and_another", bracket[0]):
            return False
        if any(name.startswith(US) or words["first_person"].fullmatch(name) for name in names):
            return True
        position = bracket.end()
    return False


def _is_a_supplier(clause: Clause, company: Company, words: Words) -> bool:
    known = read_known_suppliers(company.name)
    in_section = any(words.has("other_section", other.folded) for other in clause.heading_clauses[:1] if other.is_fragment)
    return bool(known and known[0].start == 0) or in_section or len(clause.cells) > 2


def _heads_the_imprint(clause: Clause, company: Company) -> bool:
    if clause.page.kind != "imprint" or clause.passage.region != "main":
        return False
    earlier = (clause.setting.clause(index) for index in range(clause.index))
    return not any(other.passage.region == "main" and read_companies(other.text) for other in earlier)


def choose(readings: list[Reading]) -> Outcome:
    mentions = Counter(_key(reading) for reading in readings)
    ranked = sorted(readings, key=lambda reading: (_rank(reading), mentions[_key(reading)]), reverse=True)
    best = _best_spelling([reading for reading in ranked if _key(reading) == _key(ranked[0])])
    rival = next((other for other in ranked if _key(other) != _key(best) and other.strength >= _OWNER), None)
    if rival is None or (rival.clause.source is ranked[0].clause.source and rival.strength == _PARTY):
        return Outcome(best)  # one contract that names two companies assigns each its own customers
    sides = f"The site names both {best.value} and {rival.value} as the vendor."
    if _rank(rival) == _rank(ranked[0]) and mentions[_key(rival)] == mentions[_key(best)]:
        return Outcome(None, [conflict(best, rival, f"{sides} Neither source outranks the other.", settled=False)])
    return Outcome(best, [conflict(best, rival, f"{sides} The more binding source prevails.", settled=True)])


def _best_spelling(readings: list[Reading]) -> Reading:
    """The most binding passage that gives the name with the form in which the site most often writes it."""
    with_form = [reading for reading in readings if company_key(str(reading.value)) != letters(str(reading.value))]
    firm = [reading for reading in with_form or readings if reading.strength >= min(readings[0].strength, _OWNER)]
    return next((reading for reading in firm if not str(reading.value).isupper()), (firm or with_form or readings)[0])


def _key(reading: Reading) -> str:
    return company_key(str(reading.value))


def _rank(reading: Reading) -> tuple[int, bool, int]:
    page = reading.clause.page
    return reading.strength, page.kind in ("terms", "imprint") and not page.side_terms, page.authority
