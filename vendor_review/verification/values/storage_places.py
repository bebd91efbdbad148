"""Which of the places in a passage are said to hold data, and not merely to be a seat, a market or a law's home."""

import re

from vendor_review.language.text import fold
from vendor_review.language.values.companies import read_companies
from vendor_review.language.values.places import Place, read_places_in_field
from vendor_review.language.values.vocabulary import Words

_REACH = 170  # characters from a word of storing to its place
_WORDS_AFTER_MACHINE = 5
_STREET = re.compile(
    r"[,(] ?\d+[a-z]?,? [a-z]|(?:str\.|strasse|straße|weg|platz) \d|\b\d{5}\W*$(?<!27001 )"
)  # a host's own address
_ADDRESS = re.compile(r"\.?(?:, | \()(?:[A-Z][a-zà-ÿ]+, )?")
_TRAILING_ASIDE = re.compile(r"(?:\([^()]*\))?\W*$")
_NAME_OR_ASIDE = re.compile(r"\([^()]*\)?|^[^()]*\)|\b[A-Z][\w.]*")
_FRAMEWORK = re.compile(r"(?:EU|UK|Swiss)\W{1,3}U\.?S\.?\W+(?:D|Privacy)")


def storage_places(text: str, words: Words, opening: str = "", sequel: str = "") -> list[Place]:
    """`opening` is the folded label or lead-in that the text completes, and `sequel` the sentence after it."""
    folded = fold(text)
    found: list[Place] = []
    for run in runs_of_places(text, words):
        before, after = opening + folded[: run[0].start], folded[run[-1].end :].removeprefix(".").removeprefix(")")
        if found and not _goes_on(text[found[-1].end : run[0].start], after, words):
            continue
        if (
            is_confined(before, words)
            or (words.ends("chosen", before) and words.has("stored_there", f"{after} {sequel}"))
            or _precedes_storage(before, after, words)
            or _follows_storage(before, after, run, text, words)
        ):
            found += _without_namesakes(run, text)
    return [place for place in found if not is_a_seat(place, text)] or found


def _goes_on(gap: str, after: str, words: Words) -> bool:
    """After one place of storage, a further one needs words of storing of its own, or nothing but a joint."""
    folded = fold(gap)
    if words.has("stores", folded) or words.has("copied", folded) or words.pattern("{after_place}").match(after):
        return True
    if words.has("machines", folded):
        return not words.has("other_clause", folded)
    small_words = re.findall(r"(?<![\w-])[a-z]+", fold(_NAME_OR_ASIDE.sub(" ", gap)))
    return all(words.pattern("{filler}|{locative}|{joins_places}").fullmatch(word) for word in small_words)


def _without_namesakes(run: list[Place], text: str) -> list[Place]:
    """ "Dublin, Ohio" is not in Ireland, and the cloud region "Europe (London)" is not in the EU."""
    if len(run) != 2:
        return run
    first, second = run
    gap = text[first.end : second.start]
    is_town = first.kind == "city" and second.kind == "state" and gap == ", "
    return [second] if is_town or (first.code == "EU" and gap == " (" and second.kind == "city") else run


def is_a_seat(place: Place, text: str) -> bool:
    """It follows a company's name, as in "Amazon Web Services, Inc., Seattle, USA"."""
    ends = (company.end for company in read_companies(text) if company.end <= place.start)
    return any(_ADDRESS.fullmatch(text, end, place.start) for end in ends)


def runs_of_places(text: str, words: Words) -> list[list[Place]]:
    """Places that stand in one list: "Frankfurt (Germany) or the US"."""
    folded = fold(text)
    joint = words.pattern(r"(?>[\W_]|(?<!\w){filler}(?!\w))*")
    names = [match.span() for match in _FRAMEWORK.finditer(text)]
    runs: list[list[Place]] = []
    for place in read_places_in_field(text):
        gap = folded[runs[-1][-1].end : place.start] if runs else "|"
        if words.starts("not_a_location_after", folded, place.end) or any(a <= place.start < b for a, b in names):
            if _shares_its_noun(gap, folded, runs, words):
                runs.pop()
            continue
        if "|" not in gap and joint.fullmatch(gap):
            runs[-1].append(place)
        else:
            runs.append([place])
    return runs


def _shares_its_noun(gap: str, folded: str, runs: list[list[Place]], words: Words) -> bool:
    """In "data of EU and UK residents" neither is a place; in "stored in Ohio and EU customers can ..." one is."""
    return bool(words.pattern(r" {besides} |/").fullmatch(gap) and words.ends("belonging", folded[: runs[-1][0].start]))


def is_confined(before: str, words: Words) -> bool:
    """ "Data is never stored outside" the place that follows."""
    return bool(words.ends("confined", before)) and words.has("negation", before[-80:])


def _precedes_storage(before: str, after: str, words: Words) -> bool:
    if words.ends("excluding", before):
        return False
    if words.pattern(r"{after_place}(?!\w)").match(after):
        return True
    if words.starts("based", after):
        return bool(words.pattern(r"(?<!\w){machines}(?: and \w+)? (?:is|are) (?:all )?$").search(before))
    return bool(words.pattern(r"{region_after}(?!\w)").match(after) and _cues(before, words))


def _follows_storage(before: str, after: str, run: list[Place], text: str, words: Words) -> bool:
    if run[0].kind == "adjective" and not words.starts("territory", after):
        return words.language in ("fr", "es") and any(not before[cue.end() :].strip() for cue in _cues(before, words))
    return any(_reaches(cue, before[cue.end() :], run, text, words) for cue in _cues(before, words))


def _reaches(cue: re.Match[str], gap: str, run: list[Place], text: str, words: Words) -> bool:
    if ";" in gap or words.has("breaks", gap) or _STREET.search(gap):
        return False
    if cue.re is words["machines"] and not _is_placed(cue, gap, words):
        return False
    leads_in = words.pattern(
        r"(?:(?<!\w)(?:{locative}|{cloud})(?!\w)|[:(—–|,-]|^)(?>[\W_]|(?<!\w){filler}(?!\w))*$"
    ).search(gap)
    if any(place.kind == "cloud_region" for place in run):
        return True
    if leads_in is None:
        return False
    written = text[: run[0].start].rjust(len(gap))[-len(gap) :] if gap else ""
    return not words.starts("locative", leads_in[0]) or _is_anchored(written[: leads_in.start()], words)


def _is_anchored(head: str, words: Words) -> bool:
    """Whether "in Ireland" goes with the storing, by the word before it: "on servers", but not "to the regulator"."""
    head = _TRAILING_ASIDE.sub("", head)
    if adverb := words.ends("adverb", fold(head)):
        head = _TRAILING_ASIDE.sub("", head[: adverb.start()])
    if not head or words.language == "de":  # German puts its verb last
        return True
    folded = fold(head)
    return not head.split()[-1].islower() or bool(
        words.ends("anchor", folded) or words["bare_object"].fullmatch(folded)
    )


def _is_placed(machine: re.Match[str], gap: str, words: Words) -> bool:
    """ "Servers" is also the subject and object of many verbs that say nothing of where they stand."""
    before = machine.string[: machine.start()]
    names_owner = gap.startswith(" of ") and words.ends("housed_on", before)  # "on servers of Hetzner"
    if words.ends("not_for_storage", before) or (words.starts("serves", gap) and not names_owner):
        return False
    return len(gap.split()) <= _WORDS_AFTER_MACHINE or words.has("placed", gap)


def _cues(before: str, words: Words) -> list[re.Match[str]]:
    start = 0 if words.has("where_question", before) else max(0, len(before) - _REACH)
    return [cue for term in ("stores", "machines") for cue in words[term].finditer(before, start)]
