"""Structure that shows only in wording and looks: headings without a tag, typed bullets, and what introduces what."""

import re

from vendor_review.documents.blocks import END_LINK, LINK, MINOR_HEADING, Block

BULLET = re.compile(r"[•◦▪▫■□●○‣⁃∙·➢➤►✓✔✗✘]\s*(?=\S)|[-–—*+o] (?=\S)")
ENUMERATOR = re.compile(r"\(?(?:[a-z]|[ivx]{1,5})[.)] |\((?:[A-Z]|\d{1,2})\) |\d{1,2}\) ")
CLAUSE_NUMBER = re.compile(
    r"(?:(?i:section|article|artikel|artículo|clause|annex|appendix|schedule|exhibit|anlage|part) [\dA-Z]{1,4}\b[.\d]*"
    r"|§ ?\d+|\d{1,2}(?:\.\d{1,2})+\.?|(?:\d{1,2}|[A-Z]|[IVX]{1,5})\.)[ :.–—-]+"
)
_FROM = r"(?i:from|just|only|start(?:s|ing) (?:at|from)|ab|dès|à partir de|desde)"
PRICE = re.compile(rf"(?:{_FROM} )?(?:(?:[A-Z]{{0,2}}[$€£¥₹]|USD|EUR|GBP|CHF) ?\d|\d[\d.,]* ?(?:[$€£]|USD|EUR|CHF))")
_SPEAKS = re.compile(
    r"\b(?:we|you|is|are|will|shall|may|must|does|do|has|have|never|not|yes|no\.?$|ja|nein|oui|wir|nous)\b", re.I
)
_CONTRACT = re.compile(
    r"terms (?:of|and|&)|agreement|addendum|\bpolicy|privacy (?:notice|statement)|bedingungen|datenschutzerkl"
    r"|conditions g|politique de|política de|términos",
    re.I,
)
_LONGEST_HEADING = 110
_LONGEST_ANSWER = 12  # blocks


def mark_outline(blocks: list[Block]) -> None:
    for block in blocks:
        if block.kind == "sentence":
            _classify(block)
        elif block.kind == "heading" and len(block.text) < 40 and PRICE.match(block.text):
            block.kind = "sentence"  # set large, but what follows belongs under the plan's name
        elif block.kind == "heading" and len(block.text) > 150 and block.text[-1] == ".":
            block.kind = "sentence"
    if _is_contract(blocks):  # it has no testimonials: what it indents or quotes are its own terms
        for block in blocks:
            block.region = "main" if block.region == "quotation" else block.region
    _link_lists(blocks)
    _link_answers(blocks)


def is_title(text: str) -> bool:
    """Whether a few words name a topic, as in "4.2 Governing Law.", rather than say something."""
    number = CLAUSE_NUMBER.match(text) or ENUMERATOR.match(text)
    words = text[number.end() if number else 0 :].rstrip(".:").split()
    if not 0 < len(words) <= 8 or not words[0][0].isupper() or _SPEAKS.search(text) or text[-1] in ",;?!":
        return False
    if any(len(word) > 3 and word[-1] == "." and word[-3] != "." for word in words[:-1]):
        return False  # a title and then a sentence
    return all(word[0].isupper() for word in words if len(word) > 4) or (bool(number) and len(words) <= 5)


def _is_contract(blocks: list[Block]) -> bool:
    headings = [block for block in blocks if block.kind == "heading" and block.region == "main"]
    return bool(headings and _CONTRACT.search(min(headings[:10], key=lambda block: block.level).text))


def _classify(block: Block) -> None:
    text = block.text
    if len(text) > 60 and text[0] in '"“„«' and text[-1] in '"”“»' and block.region == "main" and _is_one_quote(text):
        block.region = "quotation"
    elif level := _heading_level(block):
        block.kind, block.level = "heading", level
    elif BULLET.match(text) or ENUMERATOR.match(text):
        block.kind, block.depth = "list_item", block.depth or 1


def _is_one_quote(text: str) -> bool:
    return not any(mark in text[1:-1] for mark in '"“”«»')


def _is_link(block: Block) -> bool:
    return block.marked.startswith(LINK) and block.marked.endswith(END_LINK)


def _heading_level(block: Block) -> int:
    text = block.text
    if len(text) > _LONGEST_HEADING or block.depth or BULLET.match(text) or not any(map(str.isalpha, text)):
        return 0
    if number := CLAUSE_NUMBER.match(text):
        if is_title(text) or (block.bold and text[-1] not in ".,;"):
            return MINOR_HEADING + number[0].strip(" .:").count(".")
        return 0
    if (
        block.bold
        and not _is_link(block)
        and not PRICE.match(text)
        and (text[0].isupper() or text[0] in '¿"“')
        and (text[-1] not in ".,;!" or is_title(text))
    ):
        return MINOR_HEADING + 3
    return 0


def _link_lists(blocks: list[Block]) -> None:
    """An item is introduced by the item that it is nested in, or by the paragraph just before its list."""
    open_blocks: list[Block] = []
    for block in blocks:
        _resume_sublist(block, open_blocks)
        while open_blocks and open_blocks[-1].depth >= block.depth:
            sibling = open_blocks.pop()
            if block.depth and _opens_sublist(sibling, block):
                open_blocks.append(sibling)
                block.depth = sibling.depth + 1
                break
        if block.depth and open_blocks and _introduces(open_blocks[-1], block):
            block.lead_in = open_blocks[-1]
        open_blocks.append(block)


def _resume_sublist(block: Block, open_blocks: list[Block]) -> None:
    if ENUMERATOR.match(block.text) and block.depth:
        marker = _marker(block.text)
        depths = (before.depth for before in reversed(open_blocks[-6:]) if _marker(before.text) == marker)
        block.depth = max(block.depth, next(depths, 0))


def _opens_sublist(before: Block, block: Block) -> bool:
    """Typed lists have no nesting but their markers: "(a) ...:" and then "(i) ..."."""
    ours, theirs = _marker(block.text), _marker(before.text)
    return before.depth > 0 and bool(ENUMERATOR.match(block.text)) and ours != theirs and before.text.endswith(":")


def _marker(text: str) -> str:
    if match := ENUMERATOR.match(text):
        return re.sub(r"\d+", "1", re.sub("[a-hj-uwyz]", "a", re.sub("[ivx]+", "i", match[0])))
    return text[0] if BULLET.match(text) else ""


def _introduces(before: Block, item: Block) -> bool:
    if before.region != item.region or before.kind == "table_row":
        return False
    if before.text.endswith(":"):
        return True
    if item.lead_in or before.card is not item.card or before.kind == "control" or _is_link(before):
        return False
    return before.depth > 0 or before.kind == "heading" or before.text[-1] not in ".!" or "follow" in before.text[-150:]


def _link_answers(blocks: list[Block]) -> None:
    question, distance = None, 0
    for block in blocks:
        distance += 1
        if _is_question(block):
            question, distance = block, 0
        elif question and _answers(block, question, distance):
            block.lead_in = block.lead_in or question
        else:
            question = None


def _is_question(block: Block) -> bool:
    text = block.text
    return len(text) < 200 and text.rstrip(" +-−–▼▾⌄›>×").endswith(("?", "？")) and block.kind != "table_row"


def _answers(block: Block, question: Block, distance: int) -> bool:
    if block.kind in ("heading", "term", "control") or block.region != question.region:
        return False
    stands_out = question.kind != "sentence" or question.card is not None
    return distance <= (_LONGEST_ANSWER if stands_out else 2) and question.card in (None, block.card)
