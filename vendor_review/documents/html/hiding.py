"""Text hidden from readers is no evidence. Text that a click or a hover shows is not hidden."""

from selectolax.lexbor import LexborNode

from vendor_review.documents.blocks import GAP, HIDDEN
from vendor_review.documents.html.boxes import Attributes, Box
from vendor_review.documents.html.looks import Looks, looks_of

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


def _follows_opener(node: LexborNode, around: list[Box]) -> bool:
    before = node.prev
    for _ in range(4):
        if before is None or before.is_element_node:
            break
        before = before.prev
    if before is None or not before.is_element_node or not around[-1].children:
        return False
    opener = before if before.tag == "button" else before.css_first("[aria-expanded], [aria-controls]")
    if opener is not None and (opener.tag != "button" or "aria-expanded" in opener.attributes):
        return True
    is_label = before.tag in ("button", "dt", "summary") or any(box.looks.folds for box in around)
    return before.text().rstrip(" \n\t+").endswith("?") or (is_label and before.tag != "p")
