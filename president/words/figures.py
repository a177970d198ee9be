"""Dates and numbers, as the reader's language writes them."""

from datetime import date

from president.words.catalogue import catalogue
from president.words.speech import language


def day(iso_date: str) -> str:
    from babel.dates import format_date

    return format_date(date.fromisoformat(iso_date), "medium", catalogue(language()).locale)


def tenths(value: float) -> str:
    from babel.numbers import format_decimal

    return format_decimal(value, "0.0", catalogue(language()).locale)
