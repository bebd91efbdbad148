"""Follows a contract's defined term from its definition to the passages that use it."""

import re

from vendor_review.language.vocabulary import IT
from vendor_review.verification.clause import Clause
from vendor_review.verification.mention import Mention

_DEFINITION = re.compile(r"[\W\d]*((?:[A-Z]\w+ ){1,3}[A-Z]\w+)[\"”']?(?::| means| shall mean| includes| refers to)")


def use_of_name(mention: Mention, term: str) -> Clause | None:
    """A passage of the same page that holds `term`, in which <it> is the name that the mention helps to define."""
    clause = mention.clause
    definition = _DEFINITION.match((clause.openers or [clause])[0].text)
    if definition is None:
        return None
    name = clause.setting.plain(definition[1])
    written = re.compile(re.escape(definition[1]), re.IGNORECASE)
    for index, passage in enumerate(clause.document.passages):
        if index != clause.index and written.search(clause.document.text, passage.start, passage.end):
            use = clause.setting.clause(index)
            if mention.terms.has(term, "", use.opening + use.plain.replace(name, IT)):
                return use
    return None
