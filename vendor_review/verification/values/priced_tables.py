"""Whether a sum in a table is the price of one of the vendor's plans."""

import re
from dataclasses import replace

from vendor_review.language.text import fold
from vendor_review.language.values.prices import period_in, read_money
from vendor_review.language.values.vocabulary import Words
from vendor_review.language.vocabulary import US
from vendor_review.verification.clause import Clause
from vendor_review.verification.reading import NO_LEAD, RefutedError
from vendor_review.verification.values import cards
from vendor_review.verification.values.sums import (
    RECURRING,
    Offer,
    not_another_sum,
)
from vendor_review.verification.values.tags import is_tag, name_before


def card_in_cell(sum_: Offer, words: Words) -> Offer | None:
    """A table that only lays cards out: a cell has the plan's name on its first line, and its price on another."""
    clause = sum_.clause
    if not clause.cells or clause.header_clause or sum_.rate.period not in RECURRING:
        return None
    lines = clause.text[: sum_.money.start].rpartition("| ")[2].split("\n")
    if len(lines) < 2 or lines[-1] or not cards.is_name(lines[0], words) or read_money("\n".join(lines)):
        return None
    if not cards.in_pricing_section(clause, words) or cards.among_extras(clause, words):
        return None
    name = cards.bare_name(lines[0], words)
    offer = replace(sum_, before="", after=sum_.after.partition("\n")[0], layout="table", plan=name)
    not_another_sum(replace(offer, before=name), words)
    return offer


def in_table(sum_: Offer, words: Words) -> Offer:
    clause = sum_.clause
    column = min(clause.text.count("|", 0, sum_.money.start), len(clause.cells) - 1)
    column_name, row_name = clause.cells[column][0], clause.cells[0][1] if column else ""
    _is_own_plans_cell(clause, column_name, row_name, words)
    labels = fold(f"{column_name} | {row_name}")
    by_column, by_row = (words.has("price_label", fold(name)) for name in (column_name, row_name))
    period = sum_.rate.period or period_in(labels, words.language)
    signs = (by_column or by_row or words.has("plan_name", labels)) + bool(
        period in RECURRING or (sum_.rate.unit and clause.page.kind == "pricing")
    )
    if not is_tag(sum_, words) or signs + cards.in_pricing_section(clause, words) < 2:
        raise RefutedError("nothing shows that the table lists the vendor's prices", NO_LEAD)
    named_by_row = by_column or (words.has("plan_name", fold(row_name)) and not by_row)
    plan = name_before(sum_, words) or cards.bare_name(row_name if named_by_row else column_name, words)
    support = (clause.header_clause,) if clause.header_clause else ()
    return replace(sum_, layout="table", plan=plan or None, rate=replace(sum_.rate, period=period), support=support)


def _is_own_plans_cell(clause: Clause, column_name: str, row_name: str, words: Words) -> None:
    column, row = fold(column_name), re.sub(r"\(.*\)", "", fold(row_name))
    is_price_column, is_size = words.has("price_label", column), words.starts("size", row)
    measure = column if is_price_column or is_size else f"{column} | {row}"
    if any(words.has(term, measure) for term in ("other_sum", "allowance", "derived")) or words.has(
        "extra", f"{column} | {row}"
    ):
        raise RefutedError("its row or column is not that of a plan's price", NO_LEAD)
    if words["other_fees"].fullmatch(fold(clause.cells[0][0])):
        raise RefutedError("it stands among extras, examples or comparisons", NO_LEAD)
    if words["record_column"].fullmatch(fold(clause.cells[0][0])) and clause.page.kind != "pricing":
        raise RefutedError("it seems to stand in a picture of the product", NO_LEAD)
    of_vendors = _compares_vendors(clause, words) or _surveys_the_market(clause, words)
    if of_vendors and US not in clause.vendor.masked(f"{column_name} {row_name}"):
        raise RefutedError("it is a rival's price", NO_LEAD)
    names_plan = is_price_column or is_size or words.has("price_label", row) or words.has("plan_name", row)
    if row and not names_plan and words.has("plan_name", fold(clause.header)) and _has_price_above(clause):
        raise RefutedError("it is a detail of a plan whose price stands above it", NO_LEAD)


def _has_price_above(clause: Clause) -> bool:
    earlier = cards.run(clause, -1, 40)
    return any(row.passage.table == clause.passage.table and read_money(row.text) for row in earlier)


def _surveys_the_market(row: Clause, words: Words) -> bool:
    """Its first column is headed as one of vendors; or it stands in a guide, and is not headed as one of plans."""
    corner, name = (fold(text) for text in row.cells[0])
    if words["plan_name"].fullmatch(name) or words.has("plan_noun", corner):
        return False
    if words["vendor_column"].fullmatch(corner):
        return True
    has_plans = any(words["plan_name"].fullmatch(fold(header)) for header, _ in row.cells)
    return row.page.kind == "other" and not has_plans and US not in row.vendor.masked(" ".join(row.headings[:1]))


def _compares_vendors(clause: Clause, words: Words) -> bool:
    """The vendor's name marks one column or one row, and the others do not bear the usual names of plans."""
    table = clause.document.tables[clause.passage.table or 0]
    rows = [clause.document.text[slice(*row.cells[0])] for row in table.rows if row.cells]
    for names in ([name for name, _ in clause.cells[1:]], rows):
        short = [name for name in names if len(name) < 40]
        others = [name for name in short if US not in clause.vendor.masked(name)]
        if 0 < len(others) < len(short) and not any(words["plan_name"].fullmatch(fold(name)) for name in others):
            return True
    return False
