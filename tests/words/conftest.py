import pytest

from president.words import catalogue, update


@pytest.fixture(scope="session")
def wanted():
    return update.template()


@pytest.fixture
def translate(tmp_path, monkeypatch, wanted):
    """Makes the only `.po` files, for languages that the game does not have."""

    def write(code, translations):
        path = tmp_path / f"{code}.po"
        messages = update.updated(path, wanted)
        for message, translation in translations.items():
            context, text = catalogue.context_and_text(message)
            messages.get(text, context).string = translation
        update.save(messages, path)
        forget()

    def forget():
        catalogue.codes.cache_clear()
        catalogue.catalogue.cache_clear()

    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
    yield write
    forget()
