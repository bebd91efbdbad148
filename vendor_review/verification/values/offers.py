"""Whether a sum of money is a price that the vendor asks: on a plan's card, in a price table or in a sentence."""

import re
from dataclasses import replace

from vendor_review.language.text import fold
from vendor_review.language.values.prices import period_in, read_money, read_rate
from vendor_review.language.values.suppliers import read_known_suppliers
from vendor_review.language.values.vocabulary import Words
from vendor_review.language.vocabulary import US
from vendor_review.verification.clause import Clause
from vendor_review.verification.reading import NO_LEAD, RefutedError
from vendor_review.verification.values import cards
from vendor_review.verification.values.context import words_for
from vendor_review.verification.values.priced_sentences import in_sentence
from vendor_review.verification.values.sums import (
    RECURRING,
    Offer,
    follows_a_percentage,
    not_another_sum,
    not_struck_out,
    sums_in,
)

_ENOUGH_SIGNS = 3


def offers_in(clause: Clause) -> list[Offer]:
    """The list prices in a passage. If there are none, the reason against its first sum is raised."""
    found = _judged(clause)
    offers = [offer for offer in found if isinstance(offer, Offer)]
    if not offers:
        raise found[0] if found else RefutedError("it holds no sum of money", NO_LEAD)  # type: ignore[misc]
    return offers


def _judged(clause: Clause) -> list[Offer | RefutedError]:
    words = words_for("offers", clause)
    judged: list[Offer | RefutedError] = []
    for sum_ in sums_in(clause, words):
        try:
            judged.append(_offer(sum_, words))
        except RefutedError as error:
            judged.append(error)
    return judged


def _offer(sum_: Offer, words: Words) -> Offer:
    not_struck_out(sum_)
    if cell := _card_in_cell(sum_, words):
        return cell
    not_another_sum(sum_, words)
    offer = _in_table(sum_, words) if sum_.clause.cells else _on_card(sum_, words) or in_sentence(sum_, words)
    on_whole_card = offer.layout == "card" and offer.plan and cards.has_call_to_action(sum_.clause, words)
    if cards.among_extras(sum_.clause, words) or (not on_whole_card and cards.in_other_section(sum_.clause, words)):
        raise RefutedError("it stands among extras, examples or comparisons", NO_LEAD)
    return offer


def _is_tag(sum_: Offer, words: Words) -> bool:
    """At most a plan's name stands before the sum, and no sentence runs on from it."""
    if _is_remark(sum_, words):
        return sum_.rate.period in RECURRING and len(sum_.clause.text) < 90 and not sum_.clause.text.endswith(".")
    rest = words["tag_words"].sub("", fold(sum_.after))
    if sum_.rate.period or sum_.rate.unit or not re.search(r"[^\W\d]", rest):
        return True
    return not sum_.after.lstrip()[:1].islower() or words.starts("bought_once", fold(sum_.after)) is not None


def _is_remark(sum_: Offer, words: Words) -> bool:
    return bool(_lead(sum_, words)) and not follows_a_percentage(sum_) and not _own_name(sum_, words)


def _lead(sum_: Offer, words: Words) -> str:
    """What stands before the sum, without "from" and the like."""
    lead_up = words.pattern(r"(?>(?<!\w){tag_words}(?!\w)|\W)*$").search(fold(sum_.before[:80]))
    return re.sub(r"^\W+", "", sum_.before[: lead_up.start() if lead_up and len(sum_.before) <= 80 else None])


def _own_name(sum_: Offer, words: Words) -> str | None:
    lead = _lead(sum_, words)
    capitalised = not any(word.islower() for word in lead.split())
    is_title = (capitalised or words.has("plan_noun", fold(lead))) and not words.ends("small_word", fold(lead))
    return lead if is_title and cards.is_name(lead, words) else None


def _on_card(sum_: Offer, words: Words) -> Offer | None:
    clause = sum_.clause
    if not _is_tag(sum_, words):
        return None
    offer = _with_rate_below(sum_, words)
    own_name = _own_name(offer, words)
    title = None if own_name else cards.title_of(clause, words)
    plan = own_name or (cards.bare_name(title.text, words) if title else None)
    is_remark = _is_remark(offer, words)
    named = words.has("plan_name", fold(f"{plan} {offer.before}")) and fold(plan or "") != "free"
    if is_remark and not (named and cards.in_pricing_section(clause, words)):
        return None
    is_item = own_name and not named and cards.follows_bare_price(clause, words)
    if is_item or cards.follows_main_price(clause, offer.rate, is_remark, words):
        raise RefutedError("it is a detail of a plan whose price stands above it", NO_LEAD)
    offer = replace(offer, layout="card", plan=plan, support=(*offer.support, *([title] if title else [])))
    _names_a_plan(offer, words)
    _is_open_to_all(offer, words)
    _is_no_mock_up(offer, words)
    return offer if _signs_of_a_plan(offer, words) >= _ENOUGH_SIGNS else None


def _names_a_plan(offer: Offer, words: Words) -> None:
    """A card with a button of its own may bear any name but that of an extra."""
    name = fold(offer.plan or "")
    is_rival = any(one.name == offer.plan for one in read_known_suppliers(offer.clause.vendor.masked(offer.plan or "")))
    is_odd = is_rival or (words.has("other_sum", name) and not words.has("plan_name", name) and name != "value")
    is_extra = words.has("extra", name) or (words["extra_plan"].fullmatch(name) and offer.rate.period != "month")
    if (
        is_extra
        or _is_labelled_extra(offer.clause, words)
        or any(words.has("goes_with_a_plan", line.folded) for line in cards.own_lines(offer.clause))
        or (is_odd and not cards.has_call_to_action(offer.clause, words))
    ):
        raise RefutedError("it is not the price of one of the vendor's plans", NO_LEAD)


def _is_open_to_all(offer: Offer, words: Words) -> None:
    clause, below = offer.clause, offer.clause.neighbour(1)
    sections = [title.text for title in clause.heading_clauses[:2] if len(title.text) < 25]
    is_closed = any(words.has("closed_plan", fold(name)) for name in (offer.plan or "", *sections))
    is_closed = is_closed or any(words.has("at_first", line.folded) for line in offer.support[:1] if offer.rate.period)
    if is_closed or (below and below.passage.card == clause.passage.card and words.starts("at_first", below.folded)):
        raise RefutedError("the price holds only at first, or only for some", promise=3)


def _is_no_mock_up(offer: Offer, words: Words) -> None:
    """Away from the price list, a picture of the product may show an invoice, or plans that a customer sells."""
    clause = offer.clause
    if cards.in_pricing_section(clause, words):
        return
    is_inert = cards.has_call_to_action(clause, words) and not cards.leads_somewhere(clause, words)
    if (is_inert and not cards.has_features(clause)) or any(
        words.has("mock_up", line.folded) for line in cards.own_lines(clause)
    ):
        raise RefutedError("it seems to stand in a picture of the product", NO_LEAD)


def _is_labelled_extra(tag: Clause, words: Words) -> bool:
    """A card's second sum, under a line such as "Each further site"; or any sum under "Sales of up to"."""
    label = tag.neighbour(-1)
    if label is None or label.passage.card != tag.passage.card or len(label.text) > 40 or read_money(label.text):
        return False
    if words.ends("limit_label", label.folded.rstrip(":")):
        return True
    return words.has("extra", words["reassurance"].sub("", label.folded)) and not cards.is_first_price(tag, words)


def _signs_of_a_plan(offer: Offer, words: Words) -> int:
    """A mock-up of the product may show any one of these, but hardly three."""
    clause = offer.clause
    in_section, name = cards.in_pricing_section(clause, words), fold(offer.plan or "")
    if not offer.plan and clause.text[offer.money.end - 1] in "kK":
        return 0  # a rounded figure with no plan's name is a statistic
    return (
        2 * in_section
        + bool(offer.rate.period or offer.rate.unit or (offer.plan and clause.page.kind == "pricing"))
        + (words.has("plan_name", name) and not words["toggle"].fullmatch(name))
        + bool(words.ends("from", fold(offer.before))) * (2 if offer.plan and not offer.rate.period else 1)
        + cards.has_call_to_action(clause, words)
        + cards.is_repeated_on_button(clause, offer.money.amount, words)
        + (bool(offer.plan) and cards.has_features(clause))
    )


def _with_rate_below(sum_: Offer, words: Words) -> Offer:
    for distance in (1, 2, 3):
        below = sum_.clause.neighbour(distance)
        if sum_.rate.period or below is None or len(below.text) > 70 or read_money(below.text[:12]):
            break
        rate = read_rate(below.text, 0, words.language)
        if (rate.period or rate.unit) and not (
            below.text[0].isupper() and below.text[rate.end :].lstrip()[:1].isupper()
        ):
            joined = replace(sum_.rate, period=rate.period, unit=sum_.rate.unit or rate.unit)
            sum_ = replace(sum_, rate=joined, support=(*sum_.support, below))
    return sum_


def _card_in_cell(sum_: Offer, words: Words) -> Offer | None:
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


def _in_table(sum_: Offer, words: Words) -> Offer:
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
    if not _is_tag(sum_, words) or signs + cards.in_pricing_section(clause, words) < 2:
        raise RefutedError("nothing shows that the table lists the vendor's prices", NO_LEAD)
    named_by_row = by_column or (words.has("plan_name", fold(row_name)) and not by_row)
    plan = _own_name(sum_, words) or cards.bare_name(row_name if named_by_row else column_name, words)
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
