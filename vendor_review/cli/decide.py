"""`decide RUN`: an override, a sign-off, or with neither, the decisions so far."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from vendor_review import api, settings
from vendor_review.api.run import Run
from vendor_review.cli.output import DONE, one_line, print_json, say
from vendor_review.cli.show import add_run_and_policy, terminal_screen
from vendor_review.errors import InputError, StoreError
from vendor_review.reports import Report, wording
from vendor_review.reports.decisions import Decision
from vendor_review.workflow.deciding import current_html, new_override, new_sign_off, record_decision, republish
from vendor_review.workflow.reporting import report_of

_GOES_WITH = {
    "answer": ("override",),
    "value": ("override",),
    "condition": ("sign_off",),
    "next_review": ("sign_off",),
    "reason": ("override", "sign_off"),
    "reviewer": ("override", "sign_off"),
    "policy": ("override", "sign_off"),
}


def add_arguments(parser: ArgumentParser) -> None:
    add_run_and_policy(parser)
    parser.add_argument("--reviewer", metavar="NAME", help="who decides (default: the preference `reviewer`)")
    parser.add_argument("--reason", metavar="TEXT", help="why; an override must have one")
    add = parser.add_argument_group("to override a finding").add_argument
    add("--override", metavar="ID", help="the requirement, by its id (soc2) or its title")
    add("--answer", metavar="A", help="yes, no or unknown")
    add("--value", metavar="V", help="such as type2, 48, 'DE,FR' or '49 USD/month'")
    add = parser.add_argument_group("to sign the review off").add_argument
    add("--sign-off", metavar="S", help="approved, approved-with-conditions or rejected")
    add("--condition", metavar="TEXT", action="append", help="a condition of the approval; repeatable")
    add("--next-review", metavar="DATE", help="when to review the vendor again, as YYYY-MM-DD")


def run(arguments: Namespace) -> int:
    _check_combination(arguments)
    review = api.open_run(arguments.run)
    report = report_of(review.state, review.store, arguments.policy)
    deciding = arguments.override is not None or arguments.sign_off is not None
    if deciding:
        report = _decided(review, report, _decision(arguments, review, report))
    if arguments.json:
        print_json({"run_id": review.run_id, "decisions": report.decisions})
    else:
        _show(report)
        if deciding and (path := current_html(report, review.store)):
            print("The full report, with these decisions:", one_line(path), sep="\n")
    return DONE


def _check_combination(arguments: Namespace) -> None:
    given = {name for name, value in vars(arguments).items() if value is not None}
    if {"override", "sign_off"} <= given:
        raise InputError("--override and --sign-off are two decisions; record one, then the other")
    for name, partners in _GOES_WITH.items():
        if name in given and given.isdisjoint(partners):
            raise InputError(f"--{name} goes with --{' or --'.join(partners)}".replace("_", "-"))
    if "override" in given and not {"answer", "reason"} <= given:
        raise InputError("--override needs --answer (yes, no or unknown) and --reason")


def _decision(arguments: Namespace, review: Run, report: Report) -> Decision:
    reviewer = settings.setting("reviewer", arguments.reviewer, review.store.home)
    if reviewer is None:
        raise InputError("a decision needs a name: give --reviewer NAME, or set the preference `reviewer`")
    if arguments.override is not None:
        return new_override(report, reviewer, arguments.override, arguments.answer, arguments.value, arguments.reason)
    conditions = arguments.condition or []
    return new_sign_off(report, reviewer, arguments.sign_off, conditions, arguments.next_review, arguments.reason)


def _decided(review: Run, report: Report, decision: Decision) -> Report:
    record_decision(report.state, review.store, decision)
    report = replace(report, decisions=report_of(report.state, review.store, with_previous=False).decisions)
    try:
        republish(report, review.store)
    except StoreError as error:  # the decision is stored, and must not be typed a second time
        say(f"The decision is recorded, but the report was not written again: {error}")
    return report


def _show(report: Report) -> None:
    screen = terminal_screen()
    for line in [*map(report.decision_text, report.decisions)] or ["No decision has been recorded."]:
        screen.write(line, hanging=2)
    if report.lost_decisions:
        screen.write(wording.LOST_DECISIONS, style="needs_answer")
    if assessment := report.assessment:
        screen.write(wording.policy_text(assessment), style=assessment.result, hanging=2)
    print(screen)
