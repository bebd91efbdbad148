"""What an element's classes and inline style say about how it is shown."""

import re
from functools import lru_cache
from typing import NamedTuple

from vendor_review.documents.model import Region
from vendor_review.documents.wordlists import words as word_set

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_HIDING = frozenset({"hidden", "hide", "d-none", "is-hidden", "u-hidden", "invisible", "w-condition-invisible"})
_SHOWN_SOMETIMES = re.compile(r":!?(?:block|flex|grid|inline|table|visible|contents)|\bd-(?:sm|md|lg|xl)-(?!none)")
_OFF_SCREEN = frozenset({"screen-reader-text", "visuallyhidden", "screen-reader-only", "show-for-sr", "offscreen"})
_FOLDING = word_set(
    """accordion faq faqs collapse collapsible collapsed foldable tab tabs tabpanel pane answer toggle expandable
    disclosure spoiler monthly yearly annual annually lang tooltip"""
)
_REGIONS: tuple[tuple[Region, frozenset[str]], ...] = (
    ("quotation", frozenset({"testimonial", "testimonials"})),
    ("picture", frozenset({"mock", "mockup"})),
    ("nav", frozenset({"navbar", "breadcrumb", "breadcrumbs", "toc", "megamenu"})),
)
_PAGE_FOOTER = re.compile(
    r"(?:^| )(?:(?:site|page|main|global)[-_]?)?footer(?:[-_]?(?:wrap\w*|section|component))?(?: |$)"
)
_INVISIBLE_STYLE = re.compile(
    r"(?:^|;)(?:visibility:(?:hidden|collapse)|(?:left|top|text-indent):-\d{4,}|clip:rect\([01](?:px)?,?[01]"
    r")"
)
_NO_SIZE = re.compile(r"(?:^|;)(?:font-size:(?:0(?:px|pt|r?em|%)?|1p[xt])|(?:max-)?height:0(?:px)?)(?:;|!|$)")
_TRANSPARENT = re.compile(r"(?:^|;)opacity:0(?:\.0+)?(?:;|!|$)")
_MOVING = re.compile("transform|transition|anim|will-change|fade|reveal")
_TABLE_WORDS = frozenset({"table", "compare", "comparison", "matrix", "tbl", "cmp"})
_ROWS_OF_LABELS = frozenset({"badges", "chips", "pills"})
_SAME_COLOUR = re.compile(r"(?=(?:.*;)?color:([^;]+))(?:.*;)?background(?:-color)?:\1(?:;|$)")
_BOLD_STYLE = re.compile(r"font-weight:(?:bold|[6-9]00)")
_BOLD = frozenset({"font-bold", "font-semibold", "font-extrabold", "fw-bold", "bold", "text-weight-bold"})


class Looks(NamedTuple):
    words: frozenset[str] = frozenset()  # of its class names: "faq-item" and "FaqItem" both give "faq" and "item"
    name: str = ""  # its first class, which tends to say what it is
    marked_hidden: bool = False  # plain from the markup alone
    styled_hidden: bool = False
    for_screen_readers: bool = False
    folds: bool = False  # part of an accordion, a set of tabs or a switch
    struck: bool = False
    bold: bool = False
    is_block: bool = False
    is_inline: bool = False
    stacks: bool = False  # each child stands on a line of its own
    spaces: bool = False  # its children stand apart
    stands_apart: bool = False  # from the text on either side
    is_row: bool = False
    is_head: bool = False
    ligature_icon: bool = False
    region: Region | None = None


@lru_cache(maxsize=8192)
def looks_of(classes: str, style: str) -> Looks:
    names = frozenset(classes.lower().split())
    words = frozenset(word.lower() for name in classes.split() if ":" not in name for word in _WORD.findall(name))
    style = "".join(style.lower().split())
    sometimes = bool(_SHOWN_SOMETIMES.search(classes))
    for_screen_readers = "sr-only" in classes or "visually-hidden" in classes
    flexible = not names.isdisjoint(("flex", "inline-flex", "grid", "d-flex")) or "display:flex" in style
    is_block = not names.isdisjoint(("block", "d-block")) or "display:block" in style
    has_columns = "grid-cols-" in classes or "grid-template-columns" in style
    in_table = not words.isdisjoint(_TABLE_WORDS) and not words.isdisjoint(("row", "tr", "head", "header"))
    is_column = flexible and ("flex-col" in names or "flex-direction:column" in style)
    struck = _is_struck(names, words, style)
    return Looks(
        words=words,
        name=classes.split()[0] if names else "",
        marked_hidden=for_screen_readers or "display:none" in style,
        styled_hidden=(not names.isdisjoint(_HIDING) and not sometimes) or _is_invisible(names, style),
        for_screen_readers=for_screen_readers or not names.isdisjoint(_OFF_SCREEN),
        folds=not words.isdisjoint(_FOLDING),
        struck=struck,
        bold=not names.isdisjoint(_BOLD) or bool(_BOLD_STYLE.search(style)),
        is_block=is_block,
        is_inline=not names.isdisjoint(("inline", "d-inline")) or "display:inline" in style,
        stacks=has_columns or in_table or is_column or not words.isdisjoint(_ROWS_OF_LABELS),
        stands_apart=is_block or struck or not words.isdisjoint(("badge", "num", "number", "label", "tag", "ml", "mr")),
        is_row=has_columns or in_table or "row" in words,
        is_head=not words.isdisjoint(("head", "header", "thead")) and (has_columns or in_table or "row" in words),
        ligature_icon="material-icons" in classes or "material-symbols" in classes,
        spaces=flexible,
        region=_region(classes, words),
    )


def _is_invisible(names: frozenset[str], style: str) -> bool:
    if not style:
        return not names.isdisjoint(_OFF_SCREEN)
    if (size := _NO_SIZE.search(style)) and (
        "font" in size[0] or ("overflow:hidden" in style and "padding" not in style)
    ):
        return True
    if _TRANSPARENT.search(style) and not _MOVING.search(style + " ".join(names)):  # else it is about to fade in
        return True
    is_painted_out = "color:transparent" in style.split(";") and "clip" not in style
    return is_painted_out or bool(_INVISIBLE_STYLE.search(style) or _SAME_COLOUR.match(style))


def _is_struck(names: frozenset[str], words: frozenset[str], style: str) -> bool:
    if "line-through" in names or "line-through" in style or "text-decoration-line-through" in names:
        return True
    if not words.isdisjoint(("strike", "strikethrough", "struck", "strikeout", "crossed")):
        return True
    return "price" in words and not words.isdisjoint(("old", "was", "original", "previous"))


def _region(classes: str, words: frozenset[str]) -> Region | None:
    if "footer" in words and _PAGE_FOOTER.search(classes.lower()):
        return "footer"
    if not words.isdisjoint(("has", "with", "no", "offset", "content", "layout")):
        return None  # "has-navbar" describes a whole page
    return next((region for region, cues in _REGIONS if not words.isdisjoint(cues)), None)
