"""One pass over a page's tree, without recursion, that yields its blocks."""

from dataclasses import dataclass, field

from selectolax.lexbor import LexborNode

from vendor_review.documents import blocks as marks
from vendor_review.documents.blocks import Anchor, Block
from vendor_review.documents.encoding import one_line
from vendor_review.documents.html import icons
from vendor_review.documents.html.boxes import Box, arrange
from vendor_review.documents.html.elements import BLOCK_TAGS, BOLD_TAGS, SILENT_TAGS, STRUCK_TAGS, setting_inside
from vendor_review.documents.html.hiding import Attributes, concealment, unfolds
from vendor_review.documents.html.lines import Lines, Setting
from vendor_review.documents.html.looks import Looks, looks_of
from vendor_review.documents.limits import check_nesting
from vendor_review.documents.links import absolute


@dataclass(slots=True)
class _Open:
    """An element whose end has not been reached, and what to put back when it is."""

    node: LexborNode
    box: Box
    outer: Setting | None  # None for an inline element
    anchor: Anchor | None
    written: int
    bold: bool = False
    struck: bool = False
    revealed: bool = False
    apart: bool = False
    children: list[Box] = field(default_factory=list)


class Walker:
    def __init__(self, base: str) -> None:
        self.anchors: list[Anchor] = []
        self._base = base
        self._lines = Lines()
        self._open: list[_Open] = []

    def read(self, body: LexborNode) -> list[Block]:
        self._push(body, "body", {}, looks_of("", ""), revealed=False)
        node = body.first_child
        while self._open:
            if node is None:
                node = self._leave()
            elif node.is_text_node:
                self._lines.write(node.text_content or "")
                node = node.next
            else:
                node = node.first_child if node.is_element_node and self._enter(node) else node.next
        return self._lines.blocks

    def _enter(self, node: LexborNode) -> bool:
        tag = node.tag or ""
        if tag in SILENT_TAGS:
            self._pass_by(node, tag)
            return False
        given = node.attributes
        looks = looks_of(given.get("class") or "", given.get("style") or "")
        omission = concealment(tag, given, looks) if given or tag == "dialog" else None
        if omission and not unfolds(node, given, looks, [element.box for element in self._open[-4:]]):
            self._leave_out(node, omission, looks)
            return False
        self._push(node, tag, given, looks, revealed=omission == marks.HIDDEN)
        return True

    def _push(self, node: LexborNode, tag: str, given: Attributes, looks: Looks, revealed: bool) -> None:
        check_nesting(len(self._open))
        lines = self._lines
        around = self._open[-1].box.looks if self._open else looks
        is_block = (tag in BLOCK_TAGS and not looks.is_inline) or looks.is_block or around.stacks or "role" in given
        is_block = is_block and not (
            lines.setting.kind == "heading" or (tag in ("a", "span", "button") and lines.setting.in_prose)
        )
        apart = around.spaces or tag in BLOCK_TAGS or looks.is_block or looks.struck
        if is_block:
            lines.end_block()
        else:
            lines.open_inline(apart)
        box = Box(tag, given, looks, len(lines.blocks))
        element = _Open(node, box, lines.setting if is_block else None, lines.anchor, lines.written, apart=apart)
        self._open.append(element)
        if is_block:
            lines.setting = setting_inside(box, lines.setting, self._open[-2].box if len(self._open) > 1 else box)
        if tag == "a":
            lines.anchor = self._add_anchor(node, given)
        element.bold, element.struck = tag in BOLD_TAGS or looks.bold, tag in STRUCK_TAGS or looks.struck
        element.revealed = revealed
        lines.bold += element.bold
        lines.struck += element.struck
        lines.revealed += revealed

    def _leave(self) -> LexborNode | None:
        lines, element = self._lines, self._open.pop()
        box = element.box
        if lines.written == element.written and box.tag in ("i", "span", "div", "td") and box.given:
            self._draw(element.node)
        if element.outer:
            lines.end_block()
            lines.setting = element.outer
        else:
            lines.close_inline(element.apart)
        lines.anchor = element.anchor
        lines.bold -= element.bold
        lines.struck -= element.struck
        lines.revealed -= element.revealed
        if element.outer or len(lines.blocks) > box.start:
            arrange(box, lines.blocks)
            if self._open:
                self._open[-1].box.children.append(box)
        return element.node.next

    def _pass_by(self, node: LexborNode, tag: str) -> None:
        if tag == "br" and self._lines.setting.kind == "heading":
            self._lines.write(" ")
        elif tag in ("br", "hr"):
            self._lines.end_block(line_break=tag == "br")
        elif tag in ("svg", "img"):
            self._draw(node)
        elif tag == "template" or (tag not in ("script", "style") and node.first_child):
            self._leave_out(node, marks.GAP, looks_of("", ""))

    def _draw(self, node: LexborNode) -> None:
        if self._lines.setting.kind not in ("control", "term") and not self._lines.anchor:
            if symbol := icons.symbol_of(node):
                self._lines.write_symbol(symbol)

    def _leave_out(self, node: LexborNode, omission: str, looks: Looks) -> None:
        text = node.text()
        if node.tag == "template" or any(map(str.isalnum, text)):
            self._lines.omit(omission)
            if looks.for_screen_readers and (symbol := icons.symbol_for_label(text)):
                self._lines.write_symbol(symbol)
        elif node.attributes.get("aria-hidden") and not (looks.styled_hidden or looks.marked_hidden):
            self._show_ornament(node, text)
        for link in node.css("a[href]"):  # a closed menu still says where the pages are
            self._add_anchor(link, link.attributes)

    def _show_ornament(self, node: LexborNode, text: str) -> None:
        if text.strip():
            self._lines.write(text)
        else:
            self._draw(node.css_first("svg, img, i") or node)

    def _add_anchor(self, node: LexborNode, given: Attributes) -> Anchor | None:
        if not (address := given.get("href")) or not (url := absolute(self._base, address)):
            return None
        text = one_line(node.text(separator=" ")[:1000]) or one_line(_label_of(node, given))
        self.anchors.append(Anchor(url, text[:200], one_line(given.get("hreflang") or "").lower() or None))
        return self.anchors[-1]


def _label_of(link: LexborNode, given: Attributes) -> str:
    image = link.css_first("img[alt]")
    return given.get("aria-label") or given.get("title") or (image and image.attributes["alt"]) or ""
