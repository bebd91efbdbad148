"""Whether a number can have been read from a span at all.

This is structure, not reading: stored runs are checked against it for ever, so it may only become more lenient.
"""

import math
import re

# From a figure in one unit to a value in another: hours, days, weeks, months, quarters, years, cents, thousands.
_FACTORS = (1, 3, 7, 12, 24, 30, 90, 168, 365, 720, 1000, 1 / 24, 1 / 30, 1 / 60, 1 / 100, 12 / 365, 12 / 100)
_TIME_UNIT = re.compile(
    r"hour|day|daily|week|fortnight|month|quarter|year|annu|stunde|tag|woche|monat|quartal|jahr|jähr"
    r"|heure|jour|semaine|mois|mensu|trimestr|\bans?\b|année|hora|día|dia|semana|\bmes|año|anual",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"\d+(?:[.,'’€\s]\d+)*")


def can_yield(span: str, value: float) -> bool:
    figures = [number for written in _FIGURE.findall(span) for number in _readings(written)]
    if not figures:
        return _TIME_UNIT.search(span) is not None
    return any(math.isclose(figure * factor, value, rel_tol=1e-6) for figure in figures for factor in _FACTORS)


def _readings(written: str) -> list[float]:
    """A figure by every convention for separators, and each of its groups alone."""
    groups = re.findall(r"\d+", written)
    with_decimals = ["".join(groups[:-1]) + "." + groups[-1]] if len(groups) > 1 else []
    return [float(number) for number in ("".join(groups), *with_decimals, *groups)]
