"""An element together with the blocks that it holds."""

from dataclasses import dataclass, field

from vendor_review.documents.blocks import Block
from vendor_review.documents.html.looks import Looks

Attributes = dict[str, str | None]


@dataclass(slots=True, eq=False)
class Box:
    tag: str
    role: str
    given: Attributes
    looks: Looks
    start: int  # its blocks are those of the page from `start` up to `end`
    end: int = 0
    children: list["Box"] = field(default_factory=list)

    @property
    def size(self) -> int:
        return self.end - self.start

    def within(self, blocks: list[Block]) -> list[Block]:
        return blocks[self.start : self.end]

    def rewrite(self, blocks: list[Block], replacement: list[Block]) -> None:
        """Only for the element that has just ended, whose blocks are the page's last."""
        blocks[self.start :] = replacement
        self.end, self.children = len(blocks), []
