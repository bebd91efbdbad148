"""Judges for the requirements whose value is the answer, by `value_kind`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from vendor_review.checklist import Requirement
from vendor_review.state.findings import Proposal
from vendor_review.verification.clause import Clause
from vendor_review.verification.reading import Outcome, Reading, RefutedError
from vendor_review.verification.values import entity, law, location, location_choice, pricing, subprocessors
from vendor_review.verification.values.letter_case import read_in_any_case


@dataclass(frozen=True)
class ValueJudge:
    """A proposal only shows where to look, and which answer to look for."""

    readers: Mapping[str, Callable[[Clause], Reading]]
    choose: Callable[[list[Reading]], Outcome]

    def read(self, requirement: Requirement, proposal: Proposal, clauses: list[Clause]) -> Reading:
        reader = self.readers.get(proposal["answer"])
        if reader is None:
            raise RefutedError(f"{proposal['answer']} is not an answer to this requirement")
        readings: list[Reading] = []
        errors: list[RefutedError] = []
        for clause in clauses:
            try:
                readings.append(read_in_any_case(reader, clause))
            except RefutedError as error:
                errors.append(error)
        if not readings:
            raise errors[0]
        return next((reading for reading in readings if reading.value == proposal["value"]), readings[0])

    def settle(self, requirement: Requirement, readings: list[Reading]) -> Outcome:
        current = [reading for reading in readings if not reading.clause.page.archived]
        outcome = self.choose(current or readings)
        if outcome.reading and not current:
            outcome.reading.qualifiers.append("archived page")
        return outcome


JUDGES: Mapping[str, ValueJudge] = {
    "company": ValueJudge({"yes": entity.read}, entity.choose),
    "jurisdiction": ValueJudge({"yes": law.read}, law.choose),
    "price": ValueJudge({"yes": pricing.read_price, "no": pricing.read_by_quote}, pricing.choose),
    "companies": ValueJudge({"yes": subprocessors.read_list, "no": subprocessors.read_no_list}, subprocessors.choose),
    "places": ValueJudge({"yes": location.read}, location_choice.choose),
}
