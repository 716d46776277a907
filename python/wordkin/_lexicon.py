"""The class Lexicon, and the named tuples that its methods return."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from ._server import connect
from ._types import Level, StrPath

_Fields = dict[str, object]
_Row = TypeVar("_Row")
_Self = TypeVar("_Self", bound="Lexicon")

# A long list is sent in batches of this size. While a request runs, other threads must wait, and the command cannot
# notice that Python has died.
_BATCH = 1000


class Member(NamedTuple):
    """A member of the family of `word`, with the link from its parent. A root has no link."""

    word: str
    root: str
    member: str
    frequency: float
    parent: str | None = None
    rule: str | None = None
    kind: str | None = None
    probability: float | None = None


class Reading(NamedTuple):
    """One way to understand `word`: Häusern is the NOUN Haus, with Case=Dat|Gender=Neut|Number=Plur.

    `pos` and `features` have the names of Universal Dependencies, and are "" where the lexicon does
    not know. A reading is `predicted` if the lexicon lacks the word. It is then guessed from the word's
    ending or, for a compound, from its head.
    """

    word: str
    lemma: str
    pos: str
    features: str
    probability: float
    predicted: bool


class Form(NamedTuple):
    """A form of a lexeme that `word` can belong to. It is `predicted` if the lexicon's inputs did not have it.

    `pos` and `features` are as in a Reading. A spelling has a row for each cell of the paradigm that it fills.
    """

    word: str
    lemma: str
    form: str
    frequency: float
    predicted: bool
    pos: str = ""
    features: str = ""


class Split(NamedTuple):
    """The lemmas of a compound's parts, as Tasche and Lampe for Taschenlampen. Any other word has just its lemma."""

    word: str
    parts: list[str]


class Segmentation(NamedTuple):
    """A word's morphemes in their plain spelling (happy), and as they stand in it (happi)."""

    word: str
    morphemes: list[str]
    surface: list[str]
    roles: list[str]
    bracketing: str


class Score(NamedTuple):
    """The probability that two words are related, and how plainly one's meaning shows in the other."""

    lemma1: str
    lemma2: str
    probability: float
    transparency: float


class Expansion(NamedTuple):
    """A key that a query word should match, and how much a match counts, from 0 to 1."""

    word: str
    key: str
    weight: float


class ExplainedExpansion(NamedTuple):
    """An `Expansion` with its reason: word, reading, spelling, kin, part, compound or lookalike."""

    word: str
    key: str
    weight: float
    reason: str


class Entry(NamedTuple):
    """A word of the lexicon with its tag (govern_V), its bare lemma, and its coherent family's root."""

    word: str
    lemma: str
    frequency: float
    root: str


class Lexicon:
    """A lexicon file, or a language's built-in lexicon.

    `source` is a file if it is a path object, ends in .wk, or includes a folder, as "./mine" does.
    Any other string is a language: "en" or "english".

    Methods take one word or many, as "govern" or "govern_V", and return a list of named
    tuples, which `pandas.DataFrame` takes. Threads may share a Lexicon, and it may be
    pickled or used after a fork.
    """

    def __init__(self, source: StrPath = "en") -> None:
        self._server = connect(source)

    def __repr__(self) -> str:
        return f"wordkin.Lexicon({str(self._server.source)!r})"

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def path(self) -> Path | None:
        """The file, or None for a built-in lexicon."""
        return self._server.source if isinstance(self._server.source, Path) else None

    def close(self) -> None:
        """Ends the child process now. A later call starts another."""
        self._server.close()

    def families(
        self,
        words: str | Iterable[str],
        *,
        threshold: float | None = None,
        morphological: bool = False,
        skip_unknown: bool = False,
    ) -> list[Member]:
        """Returns each word's coherent family, parents before their children.

        A higher `threshold`, from 0 to 1, gives smaller and safer families. `morphological`
        also gives the families that are linked to it only in form, as corner's is to corn's. A word that
        the lexicon cannot analyse raises UnknownWordError, or with `skip_unknown` gets no rows.
        """
        return self._rows(
            Member,
            {
                "ask": "families",
                "threshold": None if threshold is None else float(threshold),
                "all": bool(morphological),
                "skipUnknown": bool(skip_unknown),
            },
            _listed(words),
        )

    def analyse(self, words: str | Iterable[str]) -> list[Reading]:
        """Returns every reading of each word, the likeliest first. The words around it are not looked at."""
        return self._rows(Reading, {"ask": "readings"}, _listed(words))

    def forms(self, words: str | Iterable[str], *, skip_unknown: bool = False) -> list[Form]:
        """Returns the paradigm of each lexeme that a word can be a form of, the likeliest first.

        A word that is a form of none raises UnknownWordError, or with `skip_unknown` gets no rows.
        """
        return self._rows(Form, {"ask": "forms", "skipUnknown": bool(skip_unknown)}, _listed(words))

    def segments(self, words: str | Iterable[str]) -> list[Segmentation]:
        """Splits each word into morphemes, whether or not the lexicon has it: unhappiness is un, happy and ness."""
        return self._rows(Segmentation, {"ask": "segments"}, _listed(words))

    def parts(self, words: str | Iterable[str]) -> list[Split]:
        """Splits each compound into the lemmas of its parts, whether or not the lexicon has it. A word gets one row."""
        return self._rows(Split, {"ask": "parts"}, _listed(words))

    def scores(self, pairs: Iterable[Iterable[str]]) -> list[Score]:
        """Returns the probability and transparency of each pair of words, whether or not the lexicon has them."""
        listed = [_listed(pair) for pair in pairs]
        for pair in listed:
            if len(pair) != 2:
                raise ValueError(f"want pairs of words, not {pair!r}")
        return self._rows(Score, {"ask": "scores"}, listed)

    def score(self, a: str, b: str) -> float:
        """Returns the probability that two words are related in both form and meaning."""
        return self.scores([(a, b)])[0].probability

    def expansions(self, words: str | Iterable[str], *, level: Level = "search") -> list[Expansion]:
        """Returns what each query word should match in an index keyed at `level`, its own key first."""
        return [Expansion(row.word, row.key, row.weight) for row in self.explained_expansions(words, level=level)]

    def explained_expansions(self, words: str | Iterable[str], *, level: Level = "search") -> list[ExplainedExpansion]:
        """Returns the same as `expansions`, with the reason why each key is offered."""
        return self._rows(ExplainedExpansion, {"ask": "expansions", "level": level}, _listed(words))

    def entries(self) -> list[Entry]:
        """Returns all the lexicon's words, in alphabetical order."""
        row: Callable[..., Entry] = Entry
        return [row(**_with_floats(fields)) for fields in cast(list[_Fields], self._server.ask({"ask": "entries"}))]

    def _rows(
        self, row: Callable[..., _Row], request: Mapping[str, object], items: Sequence[str | list[str]]
    ) -> list[_Row]:
        """Asks about each word or pair, and returns the answers as rows. A row's first fields are that word or pair."""
        rows = []
        for start in range(0, len(items), _BATCH):
            batch = items[start : start + _BATCH]
            answers = self._server.ask({**request, "words" if isinstance(batch[0], str) else "pairs": batch})
            for item, answer in zip(batch, cast(list[list[_Fields] | None], answers), strict=True):
                asked = [item] if isinstance(item, str) else item
                rows += [row(*asked, **_with_floats(fields)) for fields in answer or ()]
        return rows


def _with_floats(fields: _Fields) -> _Fields:
    """Turns integers into floats. Every number in a row is a float, but the command's JSON writes 1.0 as 1."""
    return {name: float(value) if type(value) is int else value for name, value in fields.items()}


def _listed(words: str | Iterable[str]) -> list[str]:
    listed = [words] if isinstance(words, str | bytes) else list(words)
    for word in listed:
        if not isinstance(word, str):
            raise TypeError(f"a word must be a str, not {word!r}")
        word.encode()  # refuses a lone surrogate, which the command would replace
    return listed
