"""Which companies many vendors depend on. Each vendor spells them in its own way."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from vendor_review.checklist.names import company_key

# One outage or breach at these reaches all of their products, so they count as one.
_GROUPS = {
    **dict.fromkeys(("amazon", "aws"), "Amazon (AWS)"),
    **dict.fromkeys(("google", "gcp", "firebase"), "Google"),
    **dict.fromkeys(("microsoft", "azure"), "Microsoft"),
}
_BRANCH = re.compile(
    r"(?: (?:emea|europe|eu|ireland|uk|us|usa|germany|deutschland|france|international|global|operations|opco"
    r"|technologies|software|payments|labs|holdings?|group))+$"
)


class Shared(NamedTuple):
    name: str
    spellings: list[str]  # the commonest first
    users: list[int]  # places in the register


def shared_subprocessors(lists: Sequence[Sequence[str]]) -> list[Shared]:
    """Those that two vendors or more name, the most shared first."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    users: dict[str, dict[int, None]] = defaultdict(dict)
    keys = {name: _key(name) for name in {name for names in lists for name in names}}
    for place, names in enumerate(lists):
        for name in names:
            spellings[keys[name]][name] += 1
            users[keys[name]][place] = None
    shared = [_shared(key, spellings[key], list(places)) for key, places in users.items() if len(places) > 1]
    return sorted(shared, key=lambda entry: (-len(entry.users), entry.name.casefold()))


def _key(name: str) -> str:
    key = company_key(name)
    return _GROUPS.get(key.partition(" ")[0]) or _BRANCH.sub("", key).replace(" ", "")


def _shared(key: str, spellings: Counter[str], users: list[int]) -> Shared:
    names = sorted(spellings, key=lambda name: (-spellings[name], len(name), name))
    return Shared(key if key in _GROUPS.values() else names[0], names, users)
