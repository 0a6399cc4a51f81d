import tomllib
from pathlib import Path

import pytest

import heapgame as hg
from heapgame._language import Catalogue, check_language
from heapgame._pages import render

PACKAGE = Path(hg.__file__).parent


@pytest.mark.parametrize(
    ("count", "word"),
    [(0, "камней"), (1, "камень"), (11, "камней"), (21, "камень"), (22, "камня"), (112, "камней")],
)
def test_russian_plurals(count, word):
    assert Catalogue("ru", {"s": "{k:камень|камня|камней}"})("s", k=count) == word


def test_an_unknown_language_is_refused():
    with pytest.raises(hg.ParameterError, match='"en" or "ru"'):
        check_language("de")


def keys(table):
    return {key: isinstance(value, dict) and keys(value) for key, value in table.items()}


@pytest.mark.parametrize("english", sorted(PACKAGE.rglob("en.toml")), ids=lambda p: p.parent.name)
def test_both_languages_have_every_sentence(english):
    en, ru = (tomllib.loads(english.with_stem(lang).read_text("utf-8")) for lang in ("en", "ru"))
    assert keys(en) == keys(ru)


def test_a_title_stays_text():
    assert "<title>&lt;b&gt;</title>" in render("_page.html", lang="en", title="<b>")
