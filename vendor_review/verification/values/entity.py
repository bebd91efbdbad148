"""Which company contracts or operates, as opposed to all the others that a site names."""

import re
from collections import Counter
from dataclasses import replace

from vendor_review.language.names import letters
from vendor_review.language.text import fold
from vendor_review.language.values.companies import Company, company_key, read_companies
from vendor_review.language.values.places import read_places
from vendor_review.language.values.suppliers import read_known_suppliers
from vendor_review.language.values.vocabulary import Words
from vendor_review.language.vocabulary import US
from vendor_review.verification.clause import Clause
from vendor_review.verification.reading import NO_LEAD, Outcome, Reading, RefutedError
from vendor_review.verification.settling import conflict
from vendor_review.verification.values.context import above, cite, listed, words_for

_CHECKS = ["legal_form", "is_the_vendor", "not_a_supplier_or_former_name"]
_NAMED, _OWNER, _PARTY = 1, 2, 3
_MOST_IN_A_PASSAGE = 10
_LEGAL_PAGES = ("terms", "privacy", "dpa", "sla", "imprint")
_DEFINITION = re.compile(r"[^()]{0,220}?\(([^()]{2,160})\)")
_JOINED = re.compile(r" (?:and|und|y|et?|in|for|d[aeo]) [A-Z]")  # as in "Salt and Pepper Ltd"
_QUOTED = re.compile(r"[\"'] ?(?:the )?([^\"',]{1,40}?)[,.]? ?[\"']")


def read(clause: Clause) -> Reading:
    words = words_for("entities", clause)
    companies = read_companies(clause.text, words.language)
    if not companies:
        raise RefutedError("it names no company with its legal form", NO_LEAD)
    companies = tuple(_with_whole_brand(clause, company) for company in companies[:_MOST_IN_A_PASSAGE])
    roles = {company: _role(clause, company, companies, words) for company in companies}
    company = max(roles, key=lambda one: (roles[one] > _NAMED, _is_brand(clause, one), roles[one]))
    if not roles[company]:
        company = max(roles, key=roles.__getitem__)
    strength = roles[company]
    if not strength:
        raise RefutedError(
            f"it names {company.name}, but not as the vendor", 1 if _bears_brand(clause, company) else NO_LEAD
        )
    verb = "Contracts or operates as" if strength == _PARTY else "Names itself as"
    return Reading(
        clause,
        "yes",
        cite([clause]),
        f"{verb} {company.name.rstrip('.')}.",
        value=company.name,
        value_spans=[clause.span(company.start, company.end)],
        qualifiers=_for_other_customers(clause, company, companies),
        checks=_CHECKS,
        strength=strength,
    )


def _for_other_customers(clause: Clause, company: Company, companies: tuple[Company, ...]) -> list[str]:
    others = [one.name for one in companies if one.stem != company.stem and _bears_brand(clause, one)]
    by_region = others and read_places(clause.text) and words_for("entities", clause).has("by_region", clause.folded)
    return [f"or {listed(others, '; ')}, depending on the customer"] if by_region else []


def _role(clause: Clause, company: Company, companies: tuple[Company, ...], words: Words) -> int:
    """How firmly the passage presents the company as the vendor; 0 if it does not."""
    following = next((other.start for other in companies if other.start > company.start), None)
    before = fold(clause.vendor.masked(_run_up(clause) + clause.text[: company.start]))[-300:]
    after = fold(clause.vendor.masked(clause.text[company.end : following]))
    own = _bears_brand(clause, company)
    defined = _defined_as_vendor(after, words)
    if words.ends("not_the_vendor_before", before) and not (own and defined):
        return 0
    if not own and (words.ends("credit_before", before) or words["placeholder"].fullmatch(fold(company.stem))):
        return 0
    if words.starts("not_the_vendor_after", after) or (not own and _is_a_supplier(clause, company, words)):
        return 0
    if words.ends("local_arm", before) and words.has("by_region", before):
        return _NAMED  # it serves some customers in the operator's stead
    if defined or words.starts("party_after", after):
        return _PARTY
    is_a_tool = not own and clause.page.kind == "privacy" and words.has("some_service", before.rpartition(". ")[2])
    if _runs_the_product(before, after, own, words) and not is_a_tool:
        return _PARTY
    if words.ends("party_before", before) and (own or clause.page.kind in _LEGAL_PAGES):
        return _PARTY
    if words.ends("copyright_before", before) or words.starts("copyright_after", after):
        return _OWNER
    if _heads_the_imprint(clause, own, words):
        return _PARTY
    if clause.passage.region == "footer" and (own or words.starts("our_product", before.rpartition(": ")[2])):
        return _OWNER
    return _mere_mention(clause, company, after, own, words)


def _runs_the_product(before: str, after: str, own: bool, words: Words) -> bool:
    runs = words.ends("runs_before", before)
    if runs is None or (runs[0].endswith((" a", " an", " a ", " an ")) and not words.starts("kind_of_product", after)):
        return False
    sentence = before.rpartition(". ")[2]
    return own or (words.has("product", sentence) and not words.has("another_product", sentence))


def _mere_mention(clause: Clause, company: Company, after: str, own: bool, words: Words) -> int:
    """A sales page may show any name in a mock-up, so there even the brand's own needs a sentence about it."""
    formal = clause.page.kind in (*_LEGAL_PAGES, "about", "security", "subprocessors")
    registered = words.starts("registered_after", after)
    if own:
        return _OWNER if registered else _NAMED * bool(formal or words.starts("is_company", after))
    if any(other and words.has("agent", other.folded) for other in map(clause.neighbour, (0, -1, -2))):
        return 0
    in_footer = clause.passage.region == "footer"
    if company.start == 0 and (
        (registered and formal) or (in_footer and (registered or re.match(r"\W{1,3}\d", after)))
    ):
        return _NAMED
    return _NAMED * (formal and words.has("contact_section", above(clause)))


def _with_whole_brand(clause: Clause, company: Company) -> Company:
    """A brand may be in small letters or start with a common word, where the reader of names stops short."""
    starts = [word.start() for word in re.finditer(r"(?<![\w.@/])\w", clause.text[: company.start])][-3:]
    for start in () if _bears_brand(clause, company) else starts:
        lead = clause.text[start : company.start]
        longer = replace(company, start=start, name=lead + company.name, stem=lead + company.stem)
        in_brand = any(name.startswith(letters(lead)) for name in map(letters, clause.vendor.names))
        is_cut = lead.islower() or letters(lead) not in map(letters, clause.vendor.names)
        if re.fullmatch(r"(?:\w+ )+", lead) and in_brand and is_cut and _bears_brand(clause, longer):
            return longer
    return company


def _run_up(clause: Clause) -> str:
    """A name on a line of its own completes the line above it."""
    earlier = clause.neighbour(-1)
    if earlier is None or (earlier.text.endswith(".") and len(earlier.text) > 12):
        return ""
    return earlier.text + (": " if len(earlier.text) < 30 and earlier.text[-1].isalpha() else " ")


def _is_brand(clause: Clause, company: Company) -> bool:
    return letters(company.stem) in map(letters, clause.vendor.names)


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
    in_section = any(
        words.has("other_section", other.folded) for other in clause.heading_clauses[:1] if other.is_fragment
    )
    return bool(known and known[0].start == 0) or in_section or len(clause.cells) > 2


def _heads_the_imprint(clause: Clause, own: bool, words: Words) -> bool:
    """A sole trader's imprint gives an address first, and only then names its host or its insurer."""
    if clause.page.kind != "imprint" or clause.passage.region != "main":
        return False
    earlier = (other for other in map(clause.setting.clause, range(clause.index)) if other.passage.region == "main")
    return not any(read_companies(one.text) or (not own and words.has("postal_address", one.folded)) for one in earlier)


def choose(readings: list[Reading]) -> Outcome:
    groups = sorted(_by_company(readings), key=_standing, reverse=True)
    best = _best_spelling(groups[0])
    rivals = next((group for group in groups[1:] if _is_rival(group[0], groups[0][0])), None)
    if rivals is None:
        return Outcome(best)
    sides = f"The site names both {best.value} and {rivals[0].value} as the vendor."
    if _standing(rivals) == _standing(groups[0]):
        return Outcome(None, [conflict(best, rivals[0], f"{sides} Neither source outranks the other.", settled=False)])
    return Outcome(best, [conflict(best, rivals[0], f"{sides} The more binding source prevails.", settled=True)])


def _by_company(readings: list[Reading]) -> list[list[Reading]]:
    """A name that ends in another is that one with a label run into it, or that one cut short."""
    groups: dict[str, list[Reading]] = {}
    for reading in sorted(readings, key=_rank, reverse=True):
        key = _key(reading)
        same = next((other for other in groups if other.endswith(key) or key.endswith(other)), key)
        groups.setdefault(same, []).append(reading)
    return list(groups.values())


def _standing(group: list[Reading]) -> tuple[object, ...]:
    """The party to the terms comes first. Elsewhere, a name on many pages outweighs a firmer one on a single page."""
    strength, in_terms, _ = _rank(group[0])
    on_many_pages = len({reading.clause.source for reading in group}) > 2 and strength >= _OWNER
    return strength == _PARTY and in_terms, on_many_pages, _rank(group[0]), _seniority(group[0]), len(group)


def _seniority(reading: Reading) -> int:
    """Within one group: "Acme Inc.", then "Acme Labs Inc.", then "Acme Ireland Ltd"."""
    brands = [letters(name) for name in reading.clause.vendor.names]
    if _key(reading) in brands:
        return 1
    return -(_key(reading).startswith(tuple(brands)) and bool(read_places(str(reading.value))))


def _is_rival(other: Reading, best: Reading) -> bool:
    """A group of companies gives each its own customers, and names them side by side or after their regions."""
    side_by_side = other.clause.source is best.clause.source and other.strength == _PARTY
    regional = (
        bool(read_places(str(other.value)) or read_places(str(best.value)))
        or len(read_companies(other.clause.text)) > 1
    )
    return (
        other.strength >= _OWNER and not side_by_side and not regional and _key(other) not in letters(best.clause.text)
    )


def _best_spelling(readings: list[Reading]) -> Reading:
    """The most binding passage that gives the whole name, with its form and not in capitals if the site ever does."""
    votes = Counter(_key(reading) for reading in readings if _is_delimited(reading)) or Counter(map(_key, readings))
    joined = [reading for reading in readings if _key(reading) in votes and _JOINED.search(str(reading.value))]
    key = _key(joined[0]) if joined else votes.most_common(1)[0][0]  # running text shows only "Pepper Ltd"
    whole = [reading for reading in readings if _key(reading) == key]
    return max(
        whole,
        key=lambda one: (_key(one) != letters(str(one.value)), one.strength >= _OWNER, not str(one.value).isupper()),
    )


def _is_delimited(reading: Reading) -> bool:
    return any(
        one.delimited and letters(one.name) == letters(str(reading.value))
        for one in read_companies(reading.clause.text)
    )


def _key(reading: Reading) -> str:
    return letters(company_key(str(reading.value)))


def _rank(reading: Reading) -> tuple[int, bool, int]:
    page = reading.clause.page
    return reading.strength, page.kind in ("terms", "imprint") and not page.side_terms, page.authority
