"""Text hidden from readers is no evidence. A closed accordion, a tab behind another or a tooltip is not hidden."""

import re

from selectolax.lexbor import LexborNode

from vendor_review.documents.blocks import GAP, HIDDEN
from vendor_review.documents.html.boxes import Attributes, Box
from vendor_review.documents.html.looks import Looks, looks_of

_LONGEST_LABEL = 250
_LONGEST_PRICE = 40
_FIGURE = re.compile(r"[$€£]\d+|\d+ ?€")
_PANEL_ROLES = ("tabpanel", "region", "tooltip")
_SWITCHES = (
    "x-show",
    "v-show",
    "x-collapse",
    "data-tab",
    "data-tab-content",
    "data-panel",
    "data-lang",
    "aria-labelledby",
)


def concealment(tag: str, given: Attributes, looks: Looks) -> str | None:
    """The mark to leave in an element's place, if it is not shown."""
    if looks.marked_hidden or "hidden" in given or (given.get("aria-hidden") or "").lower() == "true":
        return HIDDEN
    return GAP if looks.styled_hidden or (tag == "dialog" and "open" not in given) else None


def unfolds(node: LexborNode, given: Attributes, looks: Looks, around: list[Box]) -> bool:
    """Whether an element that is not shown is a closed panel of an accordion, or a tab that is not in front."""
    if looks.for_screen_readers or "icon" in looks.words or node.first_child is None:
        return False
    name = given.get("id") or ""
    if given.get("hidden") == "until-found" or (node.tag == "div" and name.startswith("S:")):
        return True  # the second is how React streams the later parts of a page
    if not looks.marked_hidden and _is_only_waiting(node, given):
        return True
    if not (looks.marked_hidden or looks.styled_hidden or "hidden" in given) and _has_spoken_twin(node):
        return True
    if looks.folds or looks_of(name, "").folds or given.get("role") in _PANEL_ROLES:
        return True
    if given.get("data-state") in ("closed", "inactive") or any(switch in given for switch in _SWITCHES):
        return given.get("role") != "dialog"
    return node.tag not in ("span", "i", "a") and _follows_opener(node, around)


def _is_only_waiting(node: LexborNode, given: Attributes) -> bool:
    """For its entrance, as Webflow and Framer mark it, or for a dialog in front of the whole page to close."""
    if any(name == "data-w-id" or name.startswith(("data-framer", "data-aos")) for name in given):
        return "opacity" in (given.get("style") or "")
    return "aria-hidden" in given and "hidden" not in given and node.css_first("main") is not None


def _has_spoken_twin(node: LexborNode) -> bool:
    """A price set in large type is often kept from screen readers, which get the same figure in a line beside it."""
    figure = _FIGURE.search(text) if node.tag == "span" and len(text := node.text()) < _LONGEST_PRICE else None
    if figure is None:
        return False
    twins = (other for other in (_element_before(node), _element_after(node)) if other is not None)
    return any(
        looks_of(twin.attributes.get("class") or "", "").for_screen_readers and figure[0] in twin.text()
        for twin in twins
    )


def _follows_opener(node: LexborNode, around: list[Box]) -> bool:
    before = _element_before(node)
    if before is None:
        return around[-1].looks.folds or around[-min(2, len(around))].looks.folds
    label = " ".join(before.text().split())
    if not 0 < len(label) < _LONGEST_LABEL or before.tag in ("header", "nav"):
        return False
    if label.rstrip(" +").endswith("?") or before.css_first("[aria-expanded], [aria-controls]"):
        return True
    return before.tag in ("button", "dt", "summary") or (before.tag != "p" and any(box.looks.folds for box in around))


def _element_before(node: LexborNode) -> LexborNode | None:
    before = node.prev
    while before is not None and not before.is_element_node:
        before = before.prev
    return before


def _element_after(node: LexborNode) -> LexborNode | None:
    after = node.next
    while after is not None and not after.is_element_node:
        after = after.next
    return after
