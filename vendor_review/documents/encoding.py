"""Bytes into characters, and characters made safe to store and print."""

import codecs
import re
import unicodedata

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]{1,40})""", re.I)
# As in browsers, these labels mean the wider encoding that grew out of them.
_WIDER = {"ascii": "cp1252", "iso8859-1": "cp1252", "iso8859-9": "cp1254", "gb2312": "gb18030", "shift_jis": "cp932"}
_WEB_CODEC = re.compile(r"cp\d|iso8859|iso2022|koi8|mac-|gb|big5|euc|tis")
_CONTROL_BYTES = bytes([*range(9), *range(14, 26), *range(28, 32)])
_UNSAFE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ue000-\uf8ff\ufe0e\ufe0f\ufeff\ufff9-\ufffc\ufffe\uffff\U000e0000-\U000e007f]+"
    "|[\u200c\u200d](?![\u0600-\u0dff])"  # joiners spell words only in Arabic and Indic scripts
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def decode_text(body: bytes, content_type: str = "", *, partial: bool = False) -> str:
    """A text file as people really save it: UTF-8, UTF-16 or UTF-32 with a BOM, UTF-16 without, or Windows-1252."""
    return _decode_unicode(body, partial) or _decode_legacy(body, _label_in(content_type))


def decode_markup(body: bytes, content_type: str) -> str:
    """A web page, by its BOM, then its header, then its meta tag. Valid UTF-8 is never anything else."""
    if text := _decode_unicode(body, partial=False):
        return text
    from bs4.dammit import EncodingDetector  # slow to import, and few pages get this far

    declared = EncodingDetector.find_declared_encoding(body, is_html=True)
    return _decode_legacy(body, _label_in(content_type), declared)


def is_binary(body: bytes) -> bool:
    opening = body[:2048]
    controls = len(opening) - len(opening.translate(None, _CONTROL_BYTES))
    return controls > max(2, len(opening) / 25) and not _wide_encoding(opening)


def clean(text: str) -> str:
    """Without control, invisible and direction-changing characters. White space is left as it is."""
    if text.isascii() and text.isprintable():
        return text
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), _UNSAFE.sub("", text))
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def _decode_unicode(body: bytes, partial: bool) -> str | None:
    if encoding := _wide_encoding(body):
        return body.decode(encoding, "replace").lstrip("\ufeff")
    try:
        return codecs.getincrementaldecoder("utf-8")().decode(body, final=not partial)
    except UnicodeDecodeError:
        return None


def _wide_encoding(body: bytes) -> str | None:
    for bom, encoding in _BOMS:
        if body.startswith(bom):
            return encoding
    even, odd = body[0:2048:2], body[1:2048:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > len(high) * 0.4 and low.count(0) <= len(low) * 0.05:
            return encoding
    return None


def _decode_legacy(body: bytes, *labels: str | None) -> str:
    if codec := next(filter(None, map(_legacy_codec, labels)), None):
        return body.decode(codec, "replace")
    text = body.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - broken
    return text if sound > broken else body.decode("cp1252", "replace")


def _label_in(content_type: str) -> str | None:
    match = _CHARSET.search(content_type)
    return match[1] if match else None


def _legacy_codec(label: str | None) -> str | None:
    """Python also knows codecs such as `zlib` and `unicode_escape`, which a page must not be able to choose."""
    try:
        name = codecs.lookup(label or "utf-8").name
    except (LookupError, ValueError):
        return None
    name = _WIDER.get(name, name)
    return name if _WEB_CODEC.match(name) else None
