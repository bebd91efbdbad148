import json
from contextlib import ExitStack

import pytest

import vendor_review
from tests.models import KEY, serving_model
from tests.research.vendor import OWN_QUESTIONS, PAGES
from tests.sites import serving


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def site(opened):
    return opened(serving(PAGES))


@pytest.fixture
def model_at(opened, monkeypatch):
    """Starts a scripted model, and points the environment at it."""

    def start(script, **traits):
        model = opened(serving_model(script, **traits))
        monkeypatch.setenv("OPENAI_BASE_URL", model.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        return model

    return start


@pytest.fixture
def checklist(tmp_path):
    def write(*names):
        own = [f'[requirements.{name}]\nquestion = "{OWN_QUESTIONS[name]}"' for name in names if name in OWN_QUESTIONS]
        path = tmp_path / "checklist.toml"
        path.write_text("\n".join([f"only = {json.dumps(names)}", *own]))
        return path

    return write


@pytest.fixture
def review(site, checklist):
    """Reviews the site for the named requirements, and checks the outcome against the stored pages."""

    def run(*names, **options):
        made = vendor_review.review(site.url, checklist=checklist(*names), **{"model": "scripted", **options})
        assert made.state["status"] != "failed", made.state["errors"]
        vendor_review.validate_state(made.state, made.store)
        return made

    return run
