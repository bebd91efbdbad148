"""Which language a text is in, by its commonest words. The `lang` attribute is too often a template's default."""

import re
from collections import Counter

UNDETERMINED = "und"  # ISO 639's own code: plenty of prose, in no language known here

_COMMON_WORDS = {
    "en": "the and of to for with your you our we is are that this or by not from any will be it how what",
    "de": "der die das und ist nicht mit für von wir sie werden oder auf zu den ihre eine bei im des sich dem wird",
    "fr": "le la les et des est pour vous nous une dans du sur pas par vos que de à au sont aux votre ou en un",
    "es": "el la los las y de que para con por una su sus del es se en al como más tu no o un datos",
    "it": "il la di che per con non una del della dei sono è gli le e al alla delle dati nel o un si",
    "pt": "o os de que para com não uma do da dos das em e é seu sua ao você ou são no na pelo",
    "nl": "de het een en van voor met niet wij je zijn op dat uw te worden ons deze wordt bij aan we is of",
    "sv": "och att för med som är på av inte vi det till en har din om dina kan eller ett från",
    "da": "og at for med som er på af ikke vi det til en har din om dine kan eller et fra os",
    "no": "og å for med som er på av ikke vi det til en har din om dine kan eller et fra oss",
    "fi": "ja on ei että tai kanssa ovat myös jos voit kuten sekä joka mukaan tämä voi ole",
    "pl": "i w z na się nie do jest oraz przez dla że lub danych są od które może",
    "cs": "a v se na je pro nebo jsou že s k údajů které jako být při jsme vaše",
    "ro": "și de în la cu pentru care este nu sau pe din să sunt ale dumneavoastră",
    "hu": "a az és hogy nem egy vagy is által van meg esetén szerint való",
    "tr": "ve bir bu için ile veya olarak olan gibi tarafından kişisel daha her",
    "id": "dan yang untuk dengan kami anda dari ini atau tidak dalam pada akan",
    "vi": "và của các có cho không được bạn chúng tôi với trong là",
    "ru": "и в не на с что для или по мы вы это от как данных",
    "uk": "і та в не на з що для або ми ви це від як даних",
}
_WORDS = {language: frozenset(words.split()) for language, words in _COMMON_WORDS.items()}
_SCRIPTS = {
    "ko": "[\uac00-\ud7af]",
    "zh": "[\u3040-\u30ff\u4e00-\u9fff]",
    "ar": "[\u0600-\u06ff]",
    "he": "[\u0590-\u05ff]",
    "el": "[\u0370-\u03ff]",
    "hi": "[\u0900-\u097f]",
    "th": "[\u0e00-\u0e7f]",
}
_SAMPLE_BLOCKS, _SAMPLE_LENGTH = 40, 240


def language_of(texts: list[str]) -> str | None:
    """None where there is too little prose to tell."""
    prose = [text for text in texts if len(text) >= 60]
    sample = " ".join(_spread(prose if len(prose) >= 5 else texts)).lower()
    if language := _by_script(sample):
        return language
    words = Counter(sample.split())
    scores = {language: sum(words[word] for word in common & words.keys()) for language, common in _WORDS.items()}
    # One word is no proof: a price list repeats "per", which is Italian too, and "a", which is Czech.
    scores |= {
        language: 0 for language, common in _WORDS.items() if language != "en" and len(common & words.keys()) < 3
    }
    best = max(scores, key=scores.__getitem__)
    if scores[best] >= max(2 if best == "en" else 4, words.total() * (0.04 if best == "en" else 0.08)):
        return best
    return UNDETERMINED if len(prose) >= 5 and words.total() >= 150 and scores["en"] < words.total() * 0.01 else None


def _spread(texts: list[str]) -> list[str]:
    """From all over the page, so that a cookie banner or one translated section does not decide."""
    length = _SAMPLE_LENGTH * max(1, _SAMPLE_BLOCKS // (len(texts) or 1))
    return [text[:length] for text in texts[:: len(texts) // _SAMPLE_BLOCKS + 1]]


def _by_script(sample: str) -> str | None:
    if len(sample.encode("ascii", "ignore")) > len(sample) * 0.75:
        return None
    for language, letters in _SCRIPTS.items():
        if len(re.findall(letters, sample)) > len(sample) * 0.2:
            return "ja" if language == "zh" and re.search("[\u3040-\u30ff]", sample) else language
    return None
