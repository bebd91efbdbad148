"""Whom a page means by words such as "Provider" and "Company", which may name either side or neither."""

import re
from functools import cached_property

from vendor_review.language.names import Vendor
from vendor_review.language.text import plain
from vendor_review.language.vocabulary import IT, US, grammar
from vendor_review.verification.pages import CONTRACTS, Page

_ROLE = re.compile(
    r"\b(?:(?:Service )?Provider|Company|Contractor|Supplier|Vendor|(?:Data )?Processor)\b"
    r"|\b[A-Z][a-z]{3,}(?= (?:shall|will|must|agrees) )"  # or whatever else is bound to something
)
_SOME_FIRM = re.compile(r"\b[Tt]h(?:e|at|is) (?:provider|vendor|supplier|contractor|recipient)\b")
_COMPANY_IS_CUSTOMER = re.compile(r"Company Personal Data|[\"“]Company[\"”],? (?:or )?[\"“](?:you|Customer|Controller)")
_CONTROLLER_IS_VENDOR = re.compile(r"Controller,?[\"”],? (?:or )?[\"“][Ww]e\b")
_WE = re.compile(r"\b[Ww]e\b")
_USES_READ = 40  # of one role; a contract shows its sides early
_SELLERS = ("Supplier", "Vendor", "Processor", "Data Processor", "Service Provider")


class Roles:
    def __init__(self, text: str, page: Page, vendor: Vendor) -> None:
        self._text, self._page, self._vendor = text, page, vendor
        self._is_other: dict[str, bool] = {}

    def resolved(self, passage: str) -> str:
        """The passage, with the page's own names for the parties replaced by known ones."""
        passage = _ROLE.sub(self._known_name, passage)
        if "Controller" in passage and self._controller_is_vendor:
            passage = passage.replace("Controller", US)
        return _SOME_FIRM.sub(lambda found: "that provider" if self._speaks_as_we else found[0], passage)

    @cached_property
    def binds_suppliers(self) -> bool:
        """Whether this is a contract under which the vendor buys."""
        if self._page.kind not in (*CONTRACTS, "security", "other"):
            return False
        return any(self._votes(role, "serves_vendor") >= 2 for role in _SELLERS)

    def _known_name(self, found: re.Match[str]) -> str:
        role = found[0]
        if role not in self._is_other:
            self._is_other[role] = self._is_other_side(role)
        return "Customer" if self._is_other[role] else role

    def _is_other_side(self, role: str) -> bool:
        if role == "Company" and self._page.kind == "dpa" and _COMPANY_IS_CUSTOMER.search(self._text):
            return True
        if grammar("en").has("customer", plain(role)) or self._vendor.masked(role) == US:
            return False  # known already
        return self._votes(role, "faces_vendor") > self._votes(role, "faces_customer")

    def _votes(self, role: str, term: str) -> int:
        """How many of the role's uses are worded as the term says."""
        uses = list(re.finditer(rf"{role}\b", self._text))[:_USES_READ]
        near = (
            self._text[max(0, use.start() - 60) : use.start()] + IT + self._text[use.end() : use.end() + 90]
            for use in uses
        )
        return sum(grammar("en").has(term, "", plain(self._vendor.masked(text))) for text in near)

    @cached_property
    def _controller_is_vendor(self) -> bool:
        return bool(_CONTROLLER_IS_VENDOR.search(self._text[:6000]))

    @cached_property
    def _speaks_as_we(self) -> bool:
        """Outside a contract, whoever says "we" means someone else by "the provider"."""
        if self._page.kind in CONTRACTS:
            return False
        return len(_WE.findall(self._text)) > len(_SOME_FIRM.findall(self._text))
