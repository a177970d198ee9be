"""Users' text, in a CSV."""

_STARTS_A_FORMULA = ("=", "+", "-", "@")


def not_a_formula(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text
