"""The yes or no with which a page answers a question, or gives the status of a label."""

from vendor_review.language.stance import Stance
from vendor_review.language.vocabulary import IT, Vocabulary
from vendor_review.verification.clause import Clause

_LONGEST_LABEL = 5  # words


def reply_to(clause: Clause, terms: Vocabulary, marked: str, stance: Stance) -> bool | None:
    """None unless the reply settles the words that `marked` marks, and not some side of them."""
    pair = _in_row(clause, terms, marked) or _in_caption(clause, terms)
    if pair is None:
        return None
    asked, answer = pair
    if terms.has("reply_borrowed", answer) or terms.has("reply_hedged", answer):
        return None
    if clause.is_question and terms.has("offering_question", asked):
        return True if terms.has("invitation", answer) else None
    # "Is it true that you do not ...?" and "Can I stop you from ...?" turn the reply round, or do not.
    turned = stance.denied if clause.is_question else terms.has("negation", asked)
    is_question = clause.is_question or asked.endswith("?")
    if turned or (is_question and terms.has("turning_question", asked)):
        return None
    is_label = len(asked.split()) <= _LONGEST_LABEL and not terms.has("not_needed", asked)
    if not is_label and not (is_question and terms.has("closed_question", asked)):
        return None
    if terms.has("status_no", answer) or (is_question and terms.has("reply_no", answer)):
        return None if terms.has("side_question", asked, marked.partition("|")[0]) else False
    return True if terms.has("reply_yes", answer) else None


def _in_row(clause: Clause, terms: Vocabulary, marked: str) -> tuple[str, str] | None:
    """A row's two cells, if the words stand in the first and the second is not one plan's column."""
    if len(clause.cells) != 2 or "|" in marked.partition(IT)[0] or clause.page.kind == "pricing":
        return None
    (_, label), (column, answer) = ([clause.setting.plain(text) for text in cell] for cell in clause.cells)
    return None if terms.has("plan_name", column) or terms.has("limited_offer", column) else (label, answer)


def _in_caption(clause: Clause, terms: Vocabulary) -> tuple[str, str] | None:
    """A question and what follows it; or a label and the text that it heads, unless they describe one plan."""
    answer = clause.caption
    if answer is None:
        return None
    if not clause.is_question:
        on_plan = any(terms.has("plan_name", above.plain) for above in clause.heading_clauses[:1])
        heads_it = clause.index in (answer.passage.heading, answer.passage.lead_in)
        if on_plan or clause.page.kind == "pricing" or not heads_it:
            return None
    return clause.plain, answer.plain
