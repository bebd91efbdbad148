"""Refuses runaway markup before it is parsed, since an HTML5 parser's work grows with the square of the depth."""

import re

from vendor_review.documents.limits import MAX_TAGS, UnreadableError, check_nesting, check_tags
from vendor_review.documents.wordlists import words

_HARMLESS = 1_500  # so few tags cost little, however they are arranged
_MOST_ATTRIBUTES = 1_000
_TOKEN = re.compile(
    r"<!--(?:-?>|.*?(?:--!?>|\Z))|"
    r"<(script|style|textarea|title|xmp|iframe|noembed|noframes)(?=[\s>/]).*?(?:</\1|\Z)"
    r"""|<(/?)([a-z][^\s/>]*+)((?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+)""",
    re.I | re.S,
)
_LONG_TAG = re.compile(r"""<[a-zA-Z](?=[^<>]{2000})(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+""")
_ROOT_TAG = re.compile(r"<(?:html|body)\s[^>]*", re.I)
_VALUE = re.compile(r""""[^"]*"|'[^']*'""")
_VOID = words("area base br col embed frame hr img input link meta param source track wbr html head body")
_FORMATTING = words("b big code em font i nobr s small strike strong tt u")
_TABLE_PARTS = words("table tbody thead tfoot tr td th caption")
_WALLS = _TABLE_PARTS | words("object marquee applet template foreignobject select")
_BLOCKS = _WALLS | words(
    """address article aside blockquote button center dd details div dl dt fieldset figure footer form h1 h2 h3 h4 h5 h6
    header li main menu nav ol p pre section summary ul"""
)
_ENDED_BY_NEXT = words("a p li dd dt tr td th option")
_REACH = 24  # how far an end tag is matched; one that must reach further is counted as closing nothing


def check_markup(markup: str) -> None:
    # The attributes of every <html> and <body> end up on one element.
    for tag in [*_LONG_TAG.findall(markup), " ".join(_ROOT_TAG.findall(markup))]:
        if len(re.findall(r"[\s/]+", _VALUE.sub(" ", tag))) > _MOST_ATTRIBUTES:
            raise UnreadableError("too_large", f"one of its tags has more than {_MOST_ATTRIBUTES:,} attributes")
    if markup.count("<") > _HARMLESS:
        _Rehearsal().run(markup)


class _Rehearsal:
    """Follows the parser's stack of open elements roughly, erring on the deep side."""

    def __init__(self) -> None:
        self._open: list[str] = []
        self._unclosed = 0  # formatting elements, which the parser copies into every later block
        self._formats: set[str] = set()  # it keeps at most three that are alike

    def run(self, markup: str) -> None:
        elements = 0
        for token in _TOKEN.finditer(markup):
            if not (name := (token[3] or "").lower()):
                continue
            if token[2]:
                self._close(name)
                continue
            if name in _FORMATTING:
                self._formats.add(name + token[4])
            elements += 1 + (min(self._unclosed, 3 * len(self._formats)) if name in _BLOCKS else 0)
            if name not in _VOID and not (token[4].endswith("/") and self._in_picture(name)):
                self._start(name)
            if elements > MAX_TAGS:
                check_tags(elements)

    def _in_picture(self, name: str) -> bool:
        return name not in _BLOCKS and (
            name == "svg" or "svg" in self._open[-_REACH:] or "math" in self._open[-_REACH:]
        )

    def _start(self, name: str) -> None:
        if name in _ENDED_BY_NEXT:
            self._close(name, implied=True)
        self._open.append(name)
        check_nesting(len(self._open))

    def _close(self, name: str, implied: bool = False) -> None:
        stack = self._open
        if stack and stack[-1] == name:
            stack.pop()
        elif name in _FORMATTING and name not in stack[-_REACH:]:
            self._unclosed = max(0, self._unclosed - 1)
        elif name in stack[-_REACH:]:
            inside = stack[len(stack) - stack[: -_REACH - 1 : -1].index(name) :]
            if name == "form":  # the one end tag that leaves open what it holds
                del stack[-len(inside) - 1]
            elif _walls_for(name, implied).isdisjoint(inside):
                self._unclosed += 0 if name in _TABLE_PARTS else sum(tag in _FORMATTING for tag in inside)
                del stack[-len(inside) - 1 :]


def _walls_for(name: str, implied: bool) -> frozenset[str]:
    """The open elements that keep a tag from closing what lies beyond them."""
    if name in _TABLE_PARTS:
        return frozenset({"table", "template"})
    return _WALLS if name in _BLOCKS and not implied else _BLOCKS
