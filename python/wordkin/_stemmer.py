"""A stemmer with PyStemmer's interface."""

from __future__ import annotations

from itertools import filterfalse, islice

from ._child import run
from ._server import Server, connect, languages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import AnyStr

    from ._lexicon import Lexicon
    from ._types import Level, StrPath

_Word = str | bytes

# A long list is stemmed in batches of this size, so that no step takes long. Ctrl-C cannot interrupt a loop in C. And
# while a request runs, other threads must wait, and the command cannot notice that Python has died.
_BATCH = 100_000


class Stemmer:
    """Gives related words the same key, in place of PyStemmer's `Stemmer`.

    `algorithm` is a Lexicon, or what `Lexicon` takes: "english", "en" or "my.wk". `level` says
    how much is merged. Up to `maxCacheSize` words are remembered, and only the others cost a
    call to the child process. Threads may share a Stemmer, and it may be pickled or used after a fork.
    """

    def __init__(
        self, algorithm: StrPath | Lexicon = "en", maxCacheSize: int = 500_000, *, level: Level = "search"
    ) -> None:
        # We recognise a Lexicon by its _server and not with isinstance, since its module is slow to import.
        self._server: Server = getattr(algorithm, "_server", None) or connect(algorithm)  # type: ignore[arg-type]
        self._level = level
        self.maxCacheSize = maxCacheSize
        if level not in ("lemma", "search", "family", "root"):
            self._ask_in_json([])  # raises the command's own error for a wrong level

    def __repr__(self) -> str:
        return f"wordkin.Stemmer({str(self._server.source)!r}, level={self._level!r})"

    def __getstate__(self) -> dict[str, object]:
        return {**self.__dict__, "_cache": {}}

    @property
    def maxCacheSize(self) -> int:
        """The most words to remember. Setting it empties the cache, and 0 turns it off."""
        return self._limit

    @maxCacheSize.setter
    def maxCacheSize(self, size: int) -> None:
        self._limit = size
        self._cache: dict[_Word, _Word] = {}

    def close(self) -> None:
        """Ends the child process now. A later call starts another."""
        self._server.close()

    def stemWord(self, word: AnyStr) -> AnyStr:
        """Returns the key of a word in any letter case. A str gives a str, and UTF-8 bytes give bytes."""
        try:
            return self._cache[word]  # type: ignore[return-value]  # a cast would cost a call
        except KeyError:
            pass
        cache = self._cache
        if type(word) is str and word.isprintable():  # so it has no tab, line end or lone surrogate
            [key] = self._server.ask_line(f"{self._level}\t{word}\n".encode())  # type: ignore[misc]
        else:
            [key] = self._keys([word])
        cache[word] = key
        if len(cache) > self._limit:
            self._cache = {}
        return key  # type: ignore[return-value]

    # The names that NLTK's users and fastembed call.
    stem = stem_word = stemWord

    def stemWords(self, words: Iterable[AnyStr]) -> list[AnyStr]:
        """Returns one key for each word, even one with spaces. A word that is not valid Unicode is its own key."""
        if isinstance(words, list) and len(words) <= _BATCH:
            return self._stem_batch(words)
        keys: list[AnyStr] = []
        rest = iter(words)
        while batch := list(islice(rest, _BATCH)):
            keys += self._stem_batch(batch)
        return keys

    def parts(self, words: Iterable[str]) -> list[list[str]]:
        """Returns, for each word, the keys of its parts if it is a compound: Lederjacken gives Leder and Jacke.

        Index them beside the word's own key, and search for keys alone. Jacke then finds Lederjacke.
        """
        if isinstance(words, str):
            raise TypeError(f"parts takes a list of words, such as [{words!r}]")
        parts: list[list[str]] = []
        rest = iter(words)
        while batch := [_text(word) or "" for word in islice(rest, _BATCH)]:
            distinct = list(dict.fromkeys(batch))
            answers: list[list[str] | None]
            answers = self._server.ask({"ask": "partKeys", "level": self._level, "words": distinct})  # type: ignore[assignment]
            found = dict(zip(distinct, answers, strict=True))
            parts += [list(found[word] or ()) for word in batch]
        return parts

    def _stem_batch(self, words: list[AnyStr]) -> list[AnyStr]:
        try:
            return list(map(self._cache.__getitem__, words))  # type: ignore[arg-type]
        except KeyError:
            pass
        return list(map(self._with_keys(words).__getitem__, words))  # type: ignore[arg-type]

    def _with_keys(self, words: list[AnyStr]) -> dict[_Word, _Word]:
        """Returns a cache that has the keys of all the words.

        A full cache is replaced and not emptied, since this call and other threads still need to read from it.
        """
        cache = self._cache
        if missing := list(dict.fromkeys(filterfalse(cache.__contains__, words) if cache else words)):
            cache.update(zip(missing, self._keys(missing), strict=True))
        if len(cache) > self._limit:
            self._cache = {}
        return cache

    def _keys(self, words: Sequence[_Word]) -> Sequence[_Word]:
        """Asks the child for keys. The words go as one line with tabs if they can, which is faster, or else as JSON."""
        try:
            request = "\t".join([self._level, *words]).encode()  # type: ignore[list-item]
        except (TypeError, UnicodeError):
            pass
        else:
            if request.count(b"\t") == len(words) and b"\n" not in request:
                return self._server.ask_line(request + b"\n")  # type: ignore[return-value]
        texts = [_text(word) for word in words]
        keys = self._ask_in_json([text or "" for text in texts])
        return [
            word if text is None else key.encode() if isinstance(word, bytes) else key
            for word, text, key in zip(words, texts, keys, strict=True)
        ]

    def _ask_in_json(self, words: list[str]) -> list[str]:
        return self._server.ask({"ask": "keys", "level": self._level, "words": words})  # type: ignore[return-value]


def _text(word: object) -> str | None:
    """Returns a word as a str, or None if it is not valid Unicode, which JSON cannot carry."""
    if not isinstance(word, str | bytes):
        raise TypeError(f"a word must be a str or bytes, not {word!r}")
    try:
        return (word if isinstance(word, bytes) else word.encode()).decode()
    except UnicodeError:
        return None


def algorithms(aliases: bool = False) -> list[str]:
    """Returns the built-in languages by PyStemmer's names, such as "english", and with `aliases` their codes too."""
    known = languages()
    return sorted([name.lower() for name in known.values()] + (list(known) if aliases else []))


def version() -> str:
    """Returns the version of the wordkin command that the package carries, and so of its built-in lexicons."""
    return str(run(["version"]))
