"""How runs and their parts look in a notebook. Only `Shown` is loaded before something is displayed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vendor_review.api.display.tables import Table


class Shown(ABC):
    """Displays as tables: in HTML where a notebook can show that, and otherwise in plain text."""

    @abstractmethod
    def _tables(self) -> list[Table]: ...

    def _repr_html_(self) -> str:
        from vendor_review.api.display.tables import as_html

        return as_html(self._tables())

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """IPython would use `repr`, which stays one line for the sake of lists and debuggers."""
        return {"text/plain": str(self)}

    def __str__(self) -> str:
        from vendor_review.api.display.tables import as_text

        return as_text(self._tables())
