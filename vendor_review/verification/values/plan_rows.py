"""Which of a page's prices belong to its plans, as opposed to extras, examples and rivals further down."""

from vendor_review.language.text import fold
from vendor_review.language.vocabulary import US
from vendor_review.verification.clause import Clause
from vendor_review.verification.reading import Reading
from vendor_review.verification.values import cards
from vendor_review.verification.values.context import words_for

Row = list[Reading]


def among_the_plans(readings: list[Reading]) -> list[Reading]:
    """The first row that looks like plans, and further rows of whole cards with usual names, all on one page."""
    rows = _rows(readings)
    rows = [row for row in rows if _is_in_pricing_section(row[0].clause)] or rows
    first = max(rows, key=_likeness_to_plans)
    chosen = [row for row in rows if row is first or any(map(_is_further_plan, row))]
    return [reading for row in chosen for reading in _members(row)]


def _is_further_plan(reading: Reading) -> bool:
    """Not a level of support, nor a long name that only holds a usual one, such as "Call Recording Plus"."""
    section, words = section_of(reading), words_for("offers", reading.clause)
    if section is not None and words.has("side_products", reading.clause.setting.clause(section).folded):
        return False
    name = reading.clause.vendor.masked(_name(reading)).removeprefix(US)
    return _is_whole(reading) and _has_usual_name(reading) and len(name.split()) < 3


def _likeness_to_plans(row: Row) -> tuple[bool, bool]:
    """A headline's price has a button too, but no name. Cards for rivals have features, but no button."""
    named = [reading for reading in row if _name(reading)]
    pressed = any(cards.has_call_to_action(one.clause, words_for("offers", one.clause)) for one in named)
    is_plan = pressed or any(map(_has_usual_name, row))
    return is_plan, is_plan or any(map(_is_whole, row))


def _rows(readings: list[Reading]) -> list[Row]:
    rows: dict[tuple[int | None, int | None], Row] = {}
    for reading in sorted(readings, key=lambda reading: reading.clause.index):
        rows.setdefault((section_of(reading), reading.clause.passage.table), []).append(reading)
    return list(rows.values())


def section_of(reading: Reading) -> int | None:
    """The heading that a card stands under, as opposed to those on the card."""
    clause = reading.clause
    title = cards.title_of(clause, words_for("offers", clause)) if "price_on_card" in reading.checks else None
    is_title = title is not None and cards.bare_name(title.text, words_for("offers", clause)) == _name(reading)
    return next(
        (one.index for one in (title if title and is_title else clause).heading_clauses if cards.is_section_title(one)),
        None,
    )


def _members(row: Row) -> Row:
    """Beside named cards, a bare sum is something else. Beside a card named for the vendor, the others are rivals."""
    own = [reading for reading in row if reading.clause.vendor.masked(_name(reading)) == US]
    if own and not any(map(_has_usual_name, row)):
        return own
    row = [reading for reading in row if not _is_for_the_largest(reading)] or row
    if not any(map(_is_whole, row)):
        return [reading for reading in row if not _trails_the_plans(reading, row)]
    whole = [reading for reading in row if _is_whole(reading)]
    names = set(map(_name, whole))
    return [
        one
        for one in row
        if one in whole or _has_usual_name(one) or _name(one) in names or (_name(one) and _is_boxed(one))
    ]


def _trails_the_plans(reading: Reading, row: Row) -> bool:
    """Plans rise in price, so a cheaper line with an unusual name after them is something else."""
    earlier = [amount(one) for one in row[: row.index(reading)] if _has_usual_name(one)]
    is_rising = len(earlier) > 1 and earlier[0] < earlier[-1]
    return (
        is_rising
        and amount(reading) < earlier[0]
        and "price_in_table" in reading.checks
        and not _has_usual_name(reading)
    )


def amount(reading: Reading) -> float:
    return reading.value if isinstance(reading.value, int | float) else 0


def _is_for_the_largest(reading: Reading) -> bool:
    """Its rate for each user may be the lowest, but it is not what one starts at."""
    words = words_for("offers", reading.clause)
    return (
        words["top_plan"].fullmatch(fold(_name(reading))) is not None
        and "starting price" in reading.qualifiers
        and bool(reading.details.get("unit"))
    )


def _name(reading: Reading) -> str:
    return reading.details.get("plan") or ""


def _has_usual_name(reading: Reading) -> bool:
    return words_for("offers", reading.clause).has("plan_name", fold(_name(reading)))


def _is_boxed(reading: Reading) -> bool:
    return reading.clause.passage.card is not None


def _is_whole(reading: Reading) -> bool:
    return "price_on_card" in reading.checks and cards.is_whole(reading.clause, words_for("offers", reading.clause))


def _is_in_pricing_section(clause: Clause) -> bool:
    return cards.in_pricing_section(clause, words_for("offers", clause))
