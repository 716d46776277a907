import re
import subprocess
import sys
import time

import bm25s
import numpy as np
import pytest

import wordkin
from wordkin._child import BINARY
from wordkin._stemmer import _BATCH


@pytest.mark.parametrize("language", ["en", "english", "eng", "English"])
def test_takes_pystemmers_names(language: str) -> None:
    stemmer = wordkin.Stemmer(language)
    assert stemmer.stemWords(["Universities", "went", "corner"]) == ["university", "go", "corner"]
    assert stemmer.stemWord("mice") == "mouse"


def test_every_listed_language_opens() -> None:
    assert wordkin.languages()["en"] == "English"
    assert {"en", "english"} <= set(wordkin.algorithms(aliases=True))
    assert "en" not in wordkin.algorithms()
    for name in wordkin.algorithms():
        with wordkin.Lexicon(name) as lexicon:
            assert wordkin.Stemmer(lexicon).stemWord("2027") == "2027"


@pytest.mark.parametrize("language", ["klingon", "", "--help"])
def test_an_unknown_language_is_a_key_error(language: str) -> None:
    with pytest.raises(KeyError, match=rf'^no lexicon is built in for "{language}"; choose from .*en \(English\)'):
        wordkin.Stemmer(language)


def test_a_long_run_of_new_words_one_at_a_time() -> None:
    """Both ends of the pipe poll by then, and a pause makes them give that up and take it up again."""
    stemmer = wordkin.Stemmer("en")
    for number in range(2000):
        if number % 500 == 0:
            time.sleep(0.01)
        assert stemmer.stemWord(f"QX{number}") == f"qx{number}"


def test_parts() -> None:
    stemmer = wordkin.Stemmer("de")
    words = ["Lederjacken", "Kinder", "", "\ud800", "Lederjacken"]
    assert stemmer.parts(iter(words)) == [["Leder", "Jacke"], [], [], [], ["Leder", "Jacke"]]
    with pytest.raises(TypeError, match="list of words"):
        stemmer.parts("Lederjacke")


def test_levels(small: wordkin.Lexicon) -> None:
    assert wordkin.Stemmer(small, level="lemma").stemWords(["unkind", "teacher"]) == ["unkind", "teacher"]
    assert wordkin.Stemmer(str(small.path), level="root").stemWords(["unkind", "teacher"]) == ["kind", "teach"]
    with pytest.raises(wordkin.Error, match=r'^unknown level "deep"'):
        wordkin.Stemmer(small, level="deep")


def test_bytes_give_bytes() -> None:
    stemmer = wordkin.Stemmer("en")
    assert stemmer.stemWords([b"mice", "mice", "ΩΩ".encode(), b"\xff"]) == [b"mouse", "mouse", "ωω".encode(), b"\xff"]
    assert stemmer.stemWord(b"went") == b"go"


@pytest.mark.parametrize(
    "odd",
    ["", "q\nq", "q\r\nq", "q\tq", "\0", "--help", '"\\', "\ud800", "q\udc80", "q" * 200_000],
    ids=lambda w: ascii(w[:9]),
)
def test_an_odd_word_is_its_own_key_and_shifts_no_other(odd: str) -> None:
    assert wordkin.Stemmer("en").stemWords(["mice", odd, "went", odd]) == ["mouse", odd, "go", odd]
    assert list(map(wordkin.Stemmer("en").stemWord, [odd, "mice"])) == [odd, "mouse"]


def test_takes_any_iterable() -> None:
    stemmer = wordkin.Stemmer("en")
    assert stemmer.stemWords(word for word in ["mice", "went"]) == ["mouse", "go"]
    assert stemmer.stemWords(np.array(["geese"])) == ["goose"]
    assert stemmer.stemWords([]) == []


def test_refuses_what_is_no_word_and_goes_on() -> None:
    stemmer = wordkin.Stemmer("en")
    with pytest.raises(TypeError, match="not None"):
        stemmer.stemWords(["mice", None])
    assert stemmer.stemWords(["mice"]) == ["mouse"]


@pytest.mark.parametrize("size", [0, 1, 500_000])
def test_the_cache_changes_no_key(size: int) -> None:
    stemmer = wordkin.Stemmer("en", size)
    for _ in range(2):
        assert stemmer.stemWords(["mice", "went", "mice"]) == ["mouse", "go", "mouse"]
        assert stemmer.stemWord("geese") == "goose"


def test_more_words_than_one_request_takes() -> None:
    numbers = [str(n) for n in range(_BATCH + 10)]
    assert wordkin.Stemmer("en").stemWords([*numbers, "mice"]) == [*numbers, "mouse"]


def test_bm25s_finds_an_irregular_form() -> None:
    stemmer, index = wordkin.Stemmer("english"), bm25s.BM25()
    index.index(bm25s.tokenize(["green fields", "three blind mice", "old geese"], stemmer=stemmer))
    assert index.retrieve(bm25s.tokenize("mouse", stemmer=stemmer), k=1).documents.tolist() == [[1]]
    by_word = bm25s.tokenization.Tokenizer(stemmer=stemmer)
    assert by_word.tokenize(["mice", "mouse"], return_as="string") == [["mouse"], ["mouse"]]


def test_has_the_names_that_other_libraries_call() -> None:
    stemmer = wordkin.Stemmer("en")
    assert (stemmer.stem("mice"), stemmer.stem_word("geese")) == ("mouse", "goose")
    assert subprocess.check_output([BINARY, "--version"], text=True).split()[-1] == wordkin.version()


def test_the_listed_languages_are_the_commands() -> None:
    with pytest.raises(wordkin.UnknownLanguageError) as raised:
        wordkin.Stemmer("klingon")
    assert dict(re.findall(r"(\w+) \((\w+)\)", str(raised.value))) == wordkin.languages()


def test_stemming_imports_nothing_slow() -> None:
    program = """
import sys, wordkin
stemmer = wordkin.Stemmer("english")
print(stemmer.stemWord("mice"), *stemmer.stemWords(["went"]))
print(*{"json", "pathlib", "re", "subprocess", "threading", "typing"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-S", "-c", program], text=True).split() == ["mouse", "go"]


def test_every_public_name_loads() -> None:
    assert all(getattr(wordkin, name) for name in wordkin.__all__)
    assert set(wordkin.__all__) <= set(dir(wordkin))
    assert not hasattr(wordkin, "Path")
