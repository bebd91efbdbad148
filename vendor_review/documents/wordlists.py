"""Sets of words, written as running text so that they stay short."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())
