"""The entities that their form gives away: prices, dates, phone numbers, addresses and numbers."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "dollar": "USD", "euro": "EUR", "yen": "JPY"}

_NUMBER = r"(?P<value>\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?)"
_SCALE = r"(?: (?P<scale>thousand|million|billion)\b)?"
_MONTH = "(?P<month>" + "|".join(rf"{name}|{name[:3]}" for name in MONTHS) + r")\b"
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>1[5-9]\d\d|20\d\d)\b"
_MONTH_NUMBER = r"(?P<month>1[0-2]|0?[1-9])"
_STREETS = "Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Drive|Parkway|Pkwy|Way|Square|Place"


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    type: str
    metadata: dict[str, str] = field(default_factory=dict)


def _amount(parts: dict[str, str]) -> dict[str, str]:
    scale = {"thousand": 1e3, "million": 1e6, "billion": 1e9}.get(parts.get("scale", ""), 1)
    value = f"{float(parts['value'].replace(',', '')) * scale:.6f}"
    if "unit" in parts:
        return {"value": value, "currency": CURRENCIES.get(parts["unit"], parts["unit"])}
    return {"value": value.rstrip("0").rstrip(".")}


def _date(parts: dict[str, str]) -> dict[str, str]:
    numbers = {name[:3]: str(number) for number, name in enumerate(MONTHS, 1)}
    return {name: numbers.get(part[:3]) or str(int(part)) for name, part in parts.items()}


# Where two overlap, the earlier wins.
_RULES: list[tuple[str, str, Callable[[dict[str, str]], dict[str, str]]]] = [
    ("PRICE", rf"(?P<unit>[$€£¥]) ?{_NUMBER}{_SCALE}", _amount),
    ("PRICE", rf"\b{_NUMBER}{_SCALE} ?(?P<unit>dollar|euro|yen|USD|EUR|GBP|€)s?(?!\w)", _amount),
    ("ADDRESS", rf"\b(?P<street_number>\d+) (?P<street_name>(?:[A-Z]\w+ ){{1,3}}(?:{_STREETS}))\b", dict),
    ("DATE", rf"\b{_YEAR}-{_MONTH_NUMBER}-{_DAY}", _date),
    ("DATE", rf"\b{_MONTH_NUMBER}/{_DAY}/{_YEAR}", _date),
    ("DATE", rf"\b{_MONTH}\.? {_DAY}(?:,? {_YEAR})?", _date),
    ("DATE", rf"\b{_DAY} (?:of )?{_MONTH}(?:,? {_YEAR})?", _date),
    ("DATE", rf"\b{_MONTH},? {_YEAR}", _date),
    (
        "PHONE_NUMBER",
        r"(?<![\w.])(?:\+(?P<national_prefix>\d{1,2})[ -]?)?\(?(?P<area_code>\d{3})\)?[ .-]?"
        r"(?P<number>\d{3}[ .-]?\d{4})\b",
        lambda parts: {name: re.sub(r"\D", "", part) for name, part in parts.items()},
    ),
    ("DATE", rf"(?<![\w.,]){_YEAR}(?![.,]\d)", _date),
]


def mentions_by_rule(text: str) -> list[Mention]:
    """As in Google's answers, the digits of a price or a date are numbers too."""

    def parts(match: re.Match[str]) -> dict[str, str]:
        return {name: part for name, part in match.groupdict().items() if part}

    found: list[Mention] = []
    for kind, pattern, metadata in _RULES:
        for match in re.finditer(pattern, text):
            if not any(other.start < match.end() and match.start() < other.end for other in found):
                found.append(Mention(match.start(), match.end(), kind, metadata(parts(match))))
    numbers = re.finditer(rf"(?<!\w){_NUMBER}{_SCALE}(?!\w)", text)
    return sorted(found, key=lambda one: one.start) + [Mention(*m.span(), "NUMBER", _amount(parts(m))) for m in numbers]
