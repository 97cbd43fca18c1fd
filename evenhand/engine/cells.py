"""What the text of a spreadsheet's cell stands for: a number, a yes or no, or an error."""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction

from evenhand.errors import InputError, quoted

# With TRUE and FALSE as spreadsheets in other languages write them.
YES = frozenset({
    "yes", "y", "x", "true", "1", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}",
    "wahr", "vrai", "verdadero", "vero", "waar", "verdadeiro", "prawda", "pravda", "sant", "sand",
    "sann", "tosi", "igaz", "doğru", "истина", "ja", "oui", "sí", "si", "sì", "sim", "tak",
})  # fmt: skip
NO = frozenset({
    "no", "n", "false", "0", "-",
    "falsch", "faux", "falso", "onwaar", "fałsz", "nepravda", "falskt", "falsk", "usann",
    "epätosi", "hamis", "yanliş", "ложь", "nein", "nee", "nej", "nei", "non", "não", "nie",
})  # fmt: skip
# Every language writes its errors in capitals, after # and mostly before ! or ?.
SPREADSHEET_ERROR = re.compile(
    r"#[¡¿]?(?:"
    r"REF|BEZUG|RIF|VERW|ADR|ССЫЛКА|REFERENS|REFERENCE|VIITTAUS|ODKAZ|HIV|BAŞV|"
    r"NAME|NOM|NOMBRE|NOME|NAAM|NAZWA|ИМЯ|NAMN|NAVN|NIMI|NÁZEV|NÉV|AD|"
    r"VALUE|WERT|VALEUR|VALOR|VALORE|WAARDE|ARG|ЗНАЧ|VÄRDEFEL|VÆRDI|VERDI|ARVO|HODNOTA|ÉRTÉK|DEĞER|"
    r"NUM|NÚM|ZAHL|GETAL|LICZBA|ЧИСЛО|OGILTIGT|LUKU|ČÍSLO|SZÁM|SAYI|"
    r"NULL|NUL|NULO|NULLO|LEEG|ZERO|ПУСТО|SKÄRNING|TYHJÄ|NULLA|BOŞ|\w+/0|DĚLENÍ_NULOU|ZÉRÓOSZTÓ|"
    r"SPILL|ÜBERLAUF|EPARS|PROPAGATION|DESBORDAMIENTO|CALC|KALK|ERROR|FEHLER|ERREUR|SAKNAS|PUUTTUU"
    r")[!?]|#\w/\w!?|#(?:NV|IT|YOK|HIÁNYZIK|NENÍ_K_DISPOZICI)|(?:Err|Fehler) ?:\d{3}|#{4,}"
)
DASH = re.compile(r"[£$€]? ?[-\N{EM DASH}] ?[£$€]?")
AMOUNT = re.compile(r"([+-]?)[£$€]? ?([+-]?)(.+?) ?[£$€]?")
WHOLE = re.compile(r"(\d{1,12})(?:[.,]0{1,2})?")
SCIENTIFIC = re.compile(r"\d(\.\d{1,15})?[eE][+-]0?\d")
DECIMAL = re.compile(r"(\d{1,12}|\d{0,12}[.,]\d{1,20})( ?%)?")
FRACTION = re.compile(r"(?:(\d{1,9}) )?(\d{1,9})[/\N{FRACTION SLASH}]([1-9]\d{0,8})")
THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
SPACED = re.compile(r"^[1-9]\d{0,2}( \d{3})+(?=$|[.,])")
# The full-width forms that an East Asian keyboard types, the minus sign and the en dash.
ASCII = {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)} | {0x2212: "-", 0x2013: "-"}


class Marked(str):
    """A cell of which a workbook tells more than its text."""


class Unreadable(Marked):
    """Stands for a cell that has no value to trust, and says why."""


class Dated(Marked):
    """A date or a time, which is seldom what was typed."""


class Numeric(Marked):
    """A number that was stored as one, so its point is a decimal point."""


class Continued(Marked):
    """The text of the cell above, with which it is merged."""


class Merged(Marked):
    """The text of the cell to its left, with which it is merged."""


def slug(text: str) -> str:
    """A heading or a sheet's name, whatever its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "_", text.translate(ASCII).lower()).strip("_")


def _plain(text: str) -> str:
    return " ".join(text.translate(ASCII).split())


def _closed_up(match: re.Match[str]) -> str:
    return match[0].replace(" ", "")


def _signed(text: str) -> tuple[int, str]:
    """The sign and the digits, without any currency."""
    match = AMOUNT.fullmatch(_plain(text))
    if not match or (match[1] and match[2]):
        return 1, ""
    return -1 if "-" in (match[1], match[2]) else 1, SPACED.sub(_closed_up, match[3])


def is_dash(text: str) -> bool:
    """The accounting format shows zero as a dash."""
    return bool(DASH.fullmatch(_plain(text)))


def whole(text: str) -> int | None:
    sign, digits = _signed(text)
    if match := WHOLE.fullmatch(digits):
        return sign * int(match[1])
    if SCIENTIFIC.fullmatch(digits) and (value := round(float(digits), 9)).is_integer():
        return sign * int(value)
    return None


def decimal(text: str, low: float = 0, high: float = 0) -> float | None:
    """`1.500` is refused if fifteen hundred, too, lies from `low` to `high`."""
    sign, digits = _signed(text)
    thousands = THOUSANDS.fullmatch(digits) and not isinstance(text, Numeric)
    if thousands and low <= (large := sign * int(re.sub("[.,]", "", digits))) <= high:
        raise InputError(
            f"{quoted(text)} could be {large} or {large / 1000:g}. Write {large}, or {text}0."
        )
    if match := DECIMAL.fullmatch(digits):
        return sign * float(Fraction(match[1].replace(",", ".")) / (100 if match[2] else 1))
    parted = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", digits))
    if match := FRACTION.fullmatch(parted):
        return sign * (int(match[1] or 0) + int(match[2]) / int(match[3]))
    return sign * float(digits) if SCIENTIFIC.fullmatch(digits) else None
