"""Brings the `.po` files up to date with the source, and says what each still lacks.

`python -m president.words.update` does every language, and `… update it` also starts Italian.
"""

import sys
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from babel import Locale, UnknownLocaleError, get_locale_identifier, parse_locale
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from president.words.catalogue import FOLDER, PLACEHOLDER, context_and_text
from president.words.extraction import all_messages

_HEADER = "# Model-made. docs/languages.md has the glossary, and says how to mend a translation."
_BEGUN = datetime(2027, 1, 1, tzinfo=UTC)  # A date that never moves keeps the diffs quiet.
_NUMERALS = {"count", "number"}


def template() -> Catalog:
    found = Catalog(creation_date=_BEGUN)
    for one, many, source in all_messages():
        context, text = context_and_text(one)
        message = text if many is None else (text, context_and_text(many)[1])
        found.add(message, locations=[(source, 0)], context=context)
    return found


def updated(path: Path, wanted: Catalog) -> Catalog:
    """The file's translations of just the messages that are wanted."""
    if path.exists():
        with path.open("rb") as file:
            messages = read_po(file)
    else:
        messages = Catalog(
            path.stem,
            header_comment=_HEADER,
            project="President",
            version="1",
            msgid_bugs_address="none",
            last_translator="model-made",
            language_team=path.stem,
            revision_date=_BEGUN,
            fuzzy=False,
        )
    messages.update(wanted, no_fuzzy_matching=True)
    return messages


def save(messages: Catalog, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        write_po(file, messages, width=0, include_lineno=False, ignore_obsolete=True)


def faults(messages: Catalog) -> Iterator[tuple[Message, str]]:
    for message in messages:
        if message.id and (fault := fault_in(message, messages.num_plurals)):
            yield message, fault


def fault_in(message: Message, plurals: int) -> str:
    english, forms = _listed(message.id), _listed(message.string or "")
    if message.fuzzy or not all(forms):
        return "is not translated"
    if len(forms) != (wanted := plurals if message.pluralizable else 1):
        return f"needs {wanted} forms"
    needed = _placeholders(english[-1])
    numerals = _NUMERALS & {*needed, "count"} if message.pluralizable else set()
    for at, form in enumerate(forms, start=1):
        used = _placeholders(form)
        kept = needed if at == len(forms) else needed & _placeholders(english[0])
        if set("{}") & set(PLACEHOLDER.sub("", form)):
            return "has a stray brace"
        if extra := used - needed - numerals:
            return f"has no use for {{{min(extra)}}}"
        if lost := kept - used - numerals:
            return f"lacks {{{min(lost)}}}"
    # A singular may spell its number out, but the last form has to show it.
    return "lacks {count}" if needed & numerals and not used & numerals else ""


def _listed(forms: str | Sequence[str]) -> Sequence[str]:
    return [forms] if isinstance(forms, str) else forms


def _placeholders(sentence: str) -> set[str]:
    """Where a capital is needed depends on the language."""
    return {
        f"{name}:or" if style == "or" else name for name, style in PLACEHOLDER.findall(sentence)
    }


def _is_a_code(code: str) -> bool:
    """Spelled as gettext spells it, since it names the file."""
    try:
        Locale.parse(code)
    except (ValueError, UnknownLocaleError):
        return False
    return get_locale_identifier(parse_locale(code)) == code


def main(new_codes: Sequence[str]) -> None:
    for code in new_codes:
        if not _is_a_code(code):
            sys.exit(f"{code} is not a language's code; give one like it or pt_BR.")
    wanted = template()
    for path in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in new_codes)}):
        messages = updated(path, wanted)
        save(messages, path)
        found = list(faults(messages))
        print(f"{path.name}: {len(messages)} messages, {len(found)} to mend")
        for message, fault in found[:10]:
            print(f"  {_listed(message.id)[0]!r} {fault}")


if __name__ == "__main__":
    main(sys.argv[1:])
