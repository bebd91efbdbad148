"""The rules are data, so their mistakes would otherwise show only on some vendor's page."""

import pytest

from vendor_review.checklist import load_checklist
from vendor_review.language.rules import RULES, rule_for, shared_reasons
from vendor_review.language.text import LANGUAGES, fold, guess_language, plain
from vendor_review.language.vocabulary import IT, Vocabulary

NAMES = sorted(file.stem for file in RULES.glob("*.toml"))


def test_every_requirement_that_is_not_answered_by_a_value_has_a_rule():
    by_value = {"legal_entity", "pricing", "governing_law", "subprocessors", "data_location"}
    assert set(NAMES) == set(load_checklist(None).requirements) - by_value


@pytest.mark.parametrize("name", NAMES)
def test_every_term_of_a_rule_compiles_in_every_language_and_has_a_reason(name):
    rule = rule_for(name, (), ())
    tested = {term for c in rule.claims for term in (*c.needs, *c.context, *c.unless, *c.unless_context, *rule.unless)}
    assert tested <= {*rule.reasons, *shared_reasons()}
    for language in LANGUAGES:
        for term in {*tested, *(claim.says for claim in rule.claims), *rule.qualifiers, *rule.lead_needs, "about"}:
            assert rule.terms(language)[term].pattern


def test_the_notation_of_terms():
    terms = Vocabulary({"verb": ["encrypt*"], "claim": ["{verb} .. café"], "held": ["holds <it>"]})
    assert terms.has("claim", plain("Encrypted in the Café"))
    assert not terms.has("claim", plain("Unencrypted in the café"))
    assert not terms.has("claim", plain("Encrypted; in the café"))
    assert terms.has("held", "holds a report", f"holds {IT}")


def test_folding_keeps_offsets_and_plain_text_spells_things_out():
    text = "İstanbul: we don’t “sell” sub‑processors’ données"
    assert len(fold(text)) == len(text)
    assert plain(text) == "istanbul: we do not sell sub processors donnees"


@pytest.mark.parametrize(
    ("text", "language"),
    [("Wir speichern die Daten nicht.", "de"), ("Nous ne vendons pas vos données.", "fr"), ("SAML SSO", None)],
)
def test_a_sentence_shows_its_language_by_its_function_words(text, language):
    assert guess_language(text) == language
