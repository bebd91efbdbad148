"""What a run freezes about its model, and the checks that come before the crawl."""

from pathlib import Path

from typing_extensions import TypedDict

from vendor_review import settings
from vendor_review.errors import InputError
from vendor_review.llm.messages import storable, tokens_in
from vendor_review.llm.prices import Listing, Prices, listing_of, own_prices
from vendor_review.llm.server import Server
from vendor_review.state.run import RunSettings

DEFAULT_CONTEXT = 8192
DEFAULT_TIMEOUT = 120
_LONGEST_INSTRUCTIONS = 1000  # tokens


class ModelOptions(TypedDict):
    server: str
    prices: Prices | None
    context_size: int
    timeout: float


def checked_options(run: RunSettings, model: str, home: Path) -> ModelOptions:
    if not model.isprintable() or not model.strip():
        raise InputError(f"--model is {model!r}, which is not a model's name")
    server = Server.from_environment()
    server.require_key()
    options = _options(model, server, home)
    if run["max_cost"] is not None and options["prices"] is None:
        raise InputError(
            f"--max-cost cannot be kept, because the price of {model} at {server.origin} is unknown; "
            "set VENDOR_REVIEW_MODEL_PRICES to INPUT,OUTPUT in US dollars per million tokens (0,0 if it is free)"
        )
    instructions = run["instructions"] or ""
    if storable(instructions) != instructions.replace("\r\n", "\n"):
        raise InputError("--instructions hold a control character or bytes that are not text; type them again")
    if tokens_in(instructions) > min(request_room(options["context_size"]) // 4, _LONGEST_INSTRUCTIONS):
        raise InputError("--instructions would leave the model too little room for the vendor's pages; shorten them")

    from vendor_review.llm.client import Client

    Client(model, server, options["timeout"]).check_access()
    return options


def _options(model: str, server: Server, home: Path) -> ModelOptions:
    own, context, timeout = (settings.setting(f"model_{name}", None, home) for name in ("prices", "context", "timeout"))
    listed = Listing() if own and context else listing_of(model, server.url)
    return ModelOptions(
        server=server.origin,
        prices=own_prices(own) if own else listed.prices,
        context_size=context or listed.context or DEFAULT_CONTEXT,
        timeout=timeout or DEFAULT_TIMEOUT,
    )


def reply_room(context_size: int) -> int:
    """Generous where it can be, since a reasoning model spends its reply on thinking first."""
    return min(context_size // 4, 8192)


def request_room(context_size: int) -> int:
    return context_size - reply_room(context_size)
