"""No requirement may be answered yes by a frame that affirms nothing, whatever thing stands in it."""

import pytest

from tests.verification.reviewing import finding_on

THINGS = {
    "soc2": "SOC 2 Type II certification",
    "iso27001": "ISO 27001 certification",
    "hipaa_baa": "a signed BAA",
    "pen_test": "annual penetration testing",
    "encryption_at_rest": "encryption at rest",
    "encryption_in_transit": "TLS encryption in transit",
    "sso": "SAML SSO support",
    "mfa": "optional two-factor authentication",
    "backups": "a daily backup",
    "uptime_sla": "a 99.9% uptime SLA",
    "dpa": "a standard DPA",
    "vulnerability_disclosure": "a bug bounty",
}
EMPTY_FRAMES = [
    "We plan to offer {}.",
    "We hope to have {} next year.",
    "We would like to offer {} one day.",
    "We are thinking about {}.",
    "We will introduce {} in a future release.",
    "We might offer {} if enough people ask.",
    "We no longer offer {}.",
    "We used to have {}.",
    "We stopped offering {} in May.",
    "We have removed {}.",
    "We do not have {}.",
    "We can't promise {}.",
    "We lack {}.",
    "We have never had {}.",
    "We decided against {}.",
    "Customers keep asking us for {}.",
    "Vote for {} on our feedback board.",
    "Globex offers {}.",
    "Globex has {}, and we respect that.",
    "Our competitors offer {}.",
    "Larger vendors have {}.",
    "A good vendor has {}.",
    "Ask your vendor whether it has {}.",
    "You should insist on {}.",
    "Auditors expect {}.",
    "Regulators require {}.",
    "If we had {}, we would say so.",
    "Read our guide to {}.",
    "Do you have {}?",
    "Imagine a world with {}.",
    "Our suppliers must have {}.",
    "Not available: {}",
    "Coming later: {}",
    "Missing today: {}",
    "# On the roadmap\n- {}",
    "# Known limitations\n- {}",
    "# Future plans\n- {}",
    "# Later this year\n- {}",
]


@pytest.mark.parametrize("frame", EMPTY_FRAMES)
def test_an_empty_frame_is_never_a_yes(frame):
    findings = {name: finding_on(name, {"security": frame.format(thing)}) for name, thing in THINGS.items()}
    assert [name for name, finding in findings.items() if finding and finding["answer"] == "yes"] == []


@pytest.mark.parametrize("frame", ["We have {}.", "Acme maintains {}."])
def test_the_same_things_are_a_yes_when_the_vendor_affirms_them(frame):
    findings = {name: finding_on(name, {"security": frame.format(thing)}) for name, thing in THINGS.items()}
    assert [name for name, finding in findings.items() if not finding or finding["answer"] != "yes"] == []


DEEDS = {
    "data_deletion": "delete your data within 30 days after termination",
    "breach_notification": "notify you of a data breach within 72 hours",
    "subprocessor_notice": "notify you 30 days before adding a subprocessor",
    "data_sale": "sell your personal data",
    "ai_training": "use your content to train AI models",
    "auto_renewal": "automatically renew your subscription",
    "transfer_mechanism": "rely on standard contractual clauses for transfers",
    "encryption_at_rest": "encrypt customer data at rest",
    "backups": "back up customer data daily",
}
IDLE_FRAMES = [
    "We used to {}.",
    "We would never {}.",
    "We refuse to {}.",
    "We have no plans to {}.",
    "We have no obligation to {}.",
    "We can't promise to {}.",
    "We decided not to {}.",
    "Under no circumstances will we {}.",
    "At no point do we {}.",
    "It is a myth that we {}.",
    "Some people think that we {}.",
    "People often ask whether we {}.",
    "You may worry that we {}.",
    "If we ever {}, we will say so here.",
    "Should we {}, we will say so here.",
    "Other companies {}.",
    "Many vendors {}.",
    "Our competitors {}.",
    "Unlike services that {}, we are small.",
    "Globex will {}.",
    "Do we {}?",
    "A vendor should {}.",
    "We asked our lawyers how to {}.",
]


@pytest.mark.parametrize("frame", IDLE_FRAMES)
def test_a_deed_that_nobody_affirms_is_never_a_yes(frame):
    findings = {name: finding_on(name, {"privacy": frame.format(deed)}) for name, deed in DEEDS.items()}
    assert [name for name, finding in findings.items() if finding and finding["answer"] == "yes"] == []


@pytest.mark.parametrize("frame", ["We {}.", "Acme will {}."])
def test_the_same_deeds_are_a_yes_when_the_vendor_does_them(frame):
    findings = {name: finding_on(name, {"privacy": frame.format(deed)}) for name, deed in DEEDS.items()}
    assert [name for name, finding in findings.items() if not finding or finding["answer"] != "yes"] == []
