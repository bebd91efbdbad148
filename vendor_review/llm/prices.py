"""What tokens cost, from the user's own prices or from the list that ships with genai-prices."""

from typing import NamedTuple

from typing_extensions import TypedDict

from vendor_review.llm.messages import Usage

_MILLION = 1_000_000
_SAMPLE = 1000  # tokens; dearer tiers begin far above the longest request that is ever sent


class Prices(TypedDict):
    """US dollars for a million tokens."""

    input: float
    cache_read: float
    cache_write: float
    output: float
    source: str


class Listing(NamedTuple):
    prices: Prices | None = None
    context: int | None = None


def own_prices(given: str) -> Prices:
    """From "INPUT,OUTPUT" or "INPUT,OUTPUT,CACHED"."""
    reading, writing, *cached = map(float, given.split(","))
    cache_read = cached[0] if cached else reading
    return Prices(input=reading, cache_read=cache_read, cache_write=reading, output=writing, source="your own prices")


def listing_of(model: str, server_url: str) -> Listing:
    """A server that the list does not know costs what OpenAI asks, but only for a model that OpenAI alone runs."""
    try:
        return _listing(model, provider_api_url=server_url)
    except LookupError:
        pass
    try:
        return Listing() if "oss" in model.lower() else _listing(model, provider_id="openai")
    except LookupError:
        return Listing()


def _listing(model: str, **provider: str) -> Listing:
    import genai_prices  # its bundled list; it goes to the network only when asked to

    def quote(**tokens: int) -> genai_prices.types.PriceCalculation:
        return genai_prices.calc_price(genai_prices.Usage(**tokens), model, **provider)  # type: ignore[call-overload,no-any-return]

    def rate(*kinds: str) -> float:
        return float(quote(**dict.fromkeys(kinds, _SAMPLE)).total_price * _MILLION / _SAMPLE)

    entry = quote(input_tokens=_SAMPLE)
    prices = Prices(
        input=rate("input_tokens"),
        cache_read=rate("input_tokens", "cache_read_tokens"),
        cache_write=rate("input_tokens", "cache_write_tokens"),
        output=rate("output_tokens"),
        source=f"{entry.provider.name}'s prices in genai-prices {genai_prices.__version__}",
    )
    # The list writes "free" and "not known" alike.
    return Listing(prices if prices["input"] and prices["output"] else None, entry.model.context_window)


def cost_of(usage: Usage | None, prices: Prices | None) -> float | None:
    """None when it cannot be known."""
    if prices is None:
        return None
    if usage is None:
        return None if prices["input"] or prices["output"] else 0.0
    uncached = max(0, usage["input"] - usage["cache_read"] - usage["cache_write"])
    cached = usage["cache_read"] * prices["cache_read"] + usage["cache_write"] * prices["cache_write"]
    return (uncached * prices["input"] + cached + usage["output"] * prices["output"]) / _MILLION


def affordable_output(dollars: float, input_tokens: int, prices: Prices, wanted: int) -> int:
    """The longest reply, up to `wanted` tokens, that the money pays for after the request."""
    left = dollars * _MILLION - input_tokens * max(prices["input"], prices["cache_write"])
    if left < 0:
        return 0
    return int(min(wanted, left / prices["output"])) if prices["output"] else wanted
