"""The little that is taken from a page's own `<style>`: the classes and ids that hide text or strike it out."""

import re

_DECLARATION = re.compile(
    r"display\s*:\s*\w+|visibility\s*:\s*\w+|line-through|left\s*:\s*-\d{4,}|font-size\s*:\s*0(?:px)?\s*[;}!]"
)
_NAME = re.compile(r"[.#][\w-]+")
_SIMPLE = re.compile(r"[a-z\d]*([.#][\w-]+)")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.S)
_REACH = 2_000  # characters back from a declaration, to its selector


class Stylesheet:
    """A name hides only if a rule for it alone, for all screens, does so, and no rule ever shows it again."""

    def __init__(self, css: str) -> None:
        self.hidden: set[str] = set()
        self.struck: set[str] = set()
        shown: set[str] = set()
        css, depth, position = _COMMENT.sub("", css), 0, 0
        for match in _DECLARATION.finditer(css):
            depth += css.count("{", position, match.start()) - css.count("}", position, match.start())
            position = match.start()
            selectors = _selectors_before(css, position)
            if match[0] == "line-through":
                self.struck.update(_simple_names(selectors))
            elif match[0].startswith(("display", "visibility")) and not match[0].endswith(("none", "hidden")):
                shown.update(_NAME.findall(selectors))
            elif depth == 1:
                self.hidden.update(_simple_names(selectors))
        self.hidden -= shown

    def style_for(self, classes: str, element_id: str | None) -> str:
        """As an inline style that would do the same."""
        names = [f"#{element_id}", *(f".{name}" for name in classes.split())]
        hidden, struck = not self.hidden.isdisjoint(names), not self.struck.isdisjoint(names)
        return ";visibility:hidden" * hidden + ";text-decoration:line-through" * struck


def _selectors_before(css: str, position: int) -> str:
    earliest = max(0, position - _REACH)
    end = max(earliest, css.rfind("{", earliest, position))
    return css[max(earliest - 1, *(css.rfind(mark, earliest, end) for mark in "{};")) + 1 : end]


def _simple_names(selectors: str) -> list[str]:
    return [match[1] for selector in selectors.split(",") if (match := _SIMPLE.fullmatch(selector.strip()))]
