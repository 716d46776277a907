"""Read the published dictionary that a language's dictionary.json names, and write it as one table."""

import json
import re
import subprocess
import tempfile
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from pathlib import Path

import hunspell
import tags
from tags import Tag

Row = tuple[str, str, str]  # form, lemma, the source's tag
Entries = dict[tuple[str, str], tuple[Tag, ...]]  # by lemma and form

# Letters, which may have marks between them (week-end, FN:s) and an apostrophe or a stop at an end ('t, qu', etc.).
WORD = re.compile(r"['’]?[^\W\d_]+(?:(?:[-'’.:·]|\.-)[^\W\d_]+)*['’.]?")
MORFOLOGIK = [f"org.carrot2:morfologik-{name}:2.1.9" for name in ("tools", "stemming", "fsa", "fsa-builders")]


@dataclass
class Source:
    """The settings in a language's dictionary.json, which say where its dictionary comes from."""

    maven: str = ""  # the Maven coordinates of the jar that holds the dictionary
    member: str = ""  # the Morfologik dictionary in it, without .dict
    hunspell: str = ""  # a Hunspell dictionary in it, without .dic, for forms that the first lacks
    corrections: str = ""  # a jar of LanguageTool's, whose added.txt and removed.txt correct that dictionary
    joiner: str = ""  # what stands between the tags of a row that has several
    unmarked_names: bool = False  # whether only a capital tells a name from a noun
    pymorphy: bool = False  # pymorphy3's dictionary, in place of a jar
    table: str = ""  # a table of form, lemma and part of speech in the data folder, for forms that the dictionary lacks
    typed: dict[str, str] = field(default_factory=dict)  # letters that most text replaces, such as Russian ё
    variant_endings: dict[str, str] = field(default_factory=dict)  # endings of lemmas that may be spelled two ways
    vectors: int = 0  # how many of the commonest lemmas get a vector

    @classmethod
    def load(cls, language: Path) -> "Source":
        return cls(**json.loads((language / "dictionary.json").read_text("utf-8")))


def is_word(text: str) -> bool:
    # To a regular expression, ² and ₅ are letters.
    return text.isalpha() or bool(WORD.fullmatch(text) and not any(map(str.isnumeric, text)))


def collect(rows: Iterable[Row], table: tags.Table, joiner: str = "") -> Entries:
    """Gathers the rows by lemma and form, with their tags converted. It drops phrases, numbers and symbols."""

    @cache
    def convert(joined: str) -> tuple[Tag, ...]:
        return tuple(filter(None, map(table.convert, joined.split(joiner) if joiner else [joined])))

    entries: Entries = defaultdict(tuple)
    for form, lemma, tag in rows:
        if converted := convert(tag):
            form, lemma = unicodedata.normalize("NFC", form), unicodedata.normalize("NFC", lemma)
            if is_word(form):
                # French du has de+le for a lemma, and Spanish del de:el. We make such a form its own lemma.
                entries[lemma if is_word(lemma) and ":" not in lemma else form, form] += converted
    return entries


def mark_names(entries: Entries) -> None:
    """Tags each noun whose lemma starts with a capital as a proper noun."""
    for key, found in entries.items():
        if key[0][0].isupper():
            entries[key] = tuple(tag._replace(pos="PROPN") if tag.pos == "NOUN" else tag for tag in found)


def supplement(entries: Entries, more: Entries) -> None:
    """Adds to `entries` the forms in `more` that their lemmas lack.

    A row with no part of speech is added only if no lemma has that spelling yet. It gets the part of speech of its
    lemma, if the lemma has only one.
    """
    spellings = {form for _, form in entries}
    known: dict[str, set[str]] = defaultdict(set)
    for (lemma, _), found in chain(entries.items(), more.items()):
        known[lemma].update(tag.pos for tag in found if tag.pos != "X")
    for (lemma, form), found in more.items():
        if found != (Tag("X"),):
            entries.setdefault((lemma, form), found)
        elif form not in spellings:
            entries[lemma, form] = (Tag(min(known[lemma])),) if len(known[lemma]) == 1 else found


def share_gender(entries: Entries) -> None:
    """Gives a noun's gender to its rows that have none, such as Dutch plurals."""

    @cache
    def shown(found: tuple[Tag, ...]) -> frozenset[str]:
        # A diminutive has a gender of its own: de hond, het hondje.
        nouns = (dict(tag.features) for tag in found if tag.pos == "NOUN")
        return frozenset(value for noun in nouns if "Degree" not in noun for value in noun.get("Gender", ()))

    @cache
    def filled(found: tuple[Tag, ...], gender: frozenset[str]) -> tuple[Tag, ...]:
        return tuple(tag.with_default("Gender", gender) if tag.pos == "NOUN" else tag for tag in found)

    genders: dict[str, frozenset[str]] = {}
    for (lemma, _), found in entries.items():
        if gender := shown(found):
            genders[lemma] = gender | genders[lemma] if lemma in genders else gender
    for (lemma, form), found in entries.items():
        if lemma in genders:
            entries[lemma, form] = filled(found, genders[lemma])


def name_by_commoner_spelling(entries: Entries, endings: dict[str, str], rates: dict[str, float]) -> None:
    """Renames a lexeme whose lemma has a commoner spelling among its own forms.

    OpenCorpora lists счастье under the archaic счастие. A spelling that is a lemma already is another word, and is left
    alone.
    """
    lemmas = {lemma for lemma, _ in entries}
    renamed = {}
    for lemma in lemmas:
        for ending, variant in endings.items():
            other = lemma.removesuffix(ending) + variant
            is_free_form = lemma.endswith(ending) and (lemma, other) in entries and other not in lemmas
            if is_free_form and rates.get(other.casefold(), 0) > rates.get(lemma.casefold(), 0):
                renamed[lemma] = other
    for lemma, form in [key for key in entries if key[0] in renamed]:
        entries[renamed[lemma], form] = entries.pop((lemma, form))


def lines(entries: Entries) -> Iterator[str]:
    """Yields the table, sorted by lemma and form."""

    @cache
    def merged(found: tuple[Tag, ...]) -> list[str]:
        return [str(tag) for tag in tags.merge(found)]

    yield "form\tlemma\tpos\tfeatures\n"
    for lemma, form in sorted(entries):
        for tag in merged(entries[lemma, form]):
            yield f"{form}\t{lemma}\t{tag}\n"


def read(language: Path, folder: Path, rates: dict[str, float]) -> Entries:
    """Downloads and reads a language's dictionary.

    `language` is its folder in internal/lang, and `folder` is its folder in the data folder. `rates` says how often
    each spelling occurs.
    """
    source, table = Source.load(language), tags.Table(language / "tags.tsv")
    with tempfile.TemporaryDirectory() as scratch:
        rows = _pymorphy(language.name, table) if source.pymorphy else _morfologik(source, Path(scratch))
        if source.corrections:
            jar = _download(source.corrections, Path(scratch))
            resources = f"org/languagetool/resource/{language.name}"
            added, removed = (set(corrections(_text(jar, f"{resources}/{name}.txt"))) for name in ("added", "removed"))
            rows = (row for row in chain(rows, added) if row not in removed)
        entries = collect(rows, table, source.joiner)
        if source.hunspell:
            jar, flags = _download(source.maven, Path(scratch)), tags.Table(language / "hunspell-tags.tsv")
            affixes, words = (_text(jar, source.hunspell + end) for end in (".aff", ".dic"))
            supplement(entries, collect(hunspell.rows(affixes, words, flags), flags))
    if source.unmarked_names:
        mark_names(entries)
    if source.table:
        more = ((form, lemma, pos) for form, lemma, pos in table_rows(folder / source.table))
        supplement(entries, collect(more, table))
    share_gender(entries)
    name_by_commoner_spelling(entries, source.variant_endings, rates)
    return entries


def table_rows(path: Path) -> Iterator[list[str]]:
    """Yields the rows of a compressed table, without its header."""
    import zstandard

    with zstandard.open(path, "rt", encoding="utf-8") as file:
        next(file)
        for line in file:
            yield line.rstrip("\n").split("\t")


def corrections(text: str) -> Iterator[Row]:
    """Reads LanguageTool's added.txt or removed.txt."""
    separator = "\t"
    for line in text.splitlines():
        if line.startswith("#separatorRegExp="):
            separator = line.partition("=")[2]
        elif row := line.partition("#")[0].strip():
            form, lemma, tag = map(str.strip, re.split(separator, row)[:3])
            yield form, lemma, tag


def _pymorphy(code: str, table: tags.Table) -> Iterator[Row]:
    import pymorphy3

    convert = cache(table.convert)
    for form, grammemes, lemma, *_ in pymorphy3.MorphAnalyzer(lang=code).dictionary.iter_known_words():
        tag = convert(str(grammemes))
        if tag and tag.pos == "PROPN":  # The dictionary has everything in small letters.
            capitals = str.upper if "Abbr" in dict(tag.features) and "Fixd" in grammemes else str.title
            form, lemma = capitals(form), capitals(lemma)
        yield form, lemma, str(grammemes)


def _download(artifact: str, folder: Path) -> Path:
    command = ["mvn", "-q", "-B", "dependency:copy", f"-Dartifact={artifact}", "-DoutputDirectory=."]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "{1}-{2}.jar".format(*artifact.split(":"))


def _text(jar: Path, member: str) -> str:
    return zipfile.Path(jar, member).read_text(encoding="utf-8")


def _morfologik(source: Source, scratch: Path) -> Iterator[Row]:
    for artifact in [*MORFOLOGIK, "com.beust:jcommander:1.78"]:
        _download(artifact, scratch)
    with zipfile.ZipFile(_download(source.maven, scratch)) as jar:
        dictionary, info = (Path(jar.extract(source.member + end, scratch)) for end in (".dict", ".info"))
    settings = dict(re.findall(r"^fsa\.dict\.([\w-]+)=(\S+)", info.read_text("latin-1"), re.MULTILINE))
    command = ["java", "-cp", "*", "morfologik.tools.DictDecompile", "--validate", "false", "-i", str(dictionary)]
    subprocess.run([*command, "-o", "rows.txt"], cwd=scratch, check=True)
    # Some dictionaries end each row with a letter for the word's frequency.
    end = -2 if settings.get("frequency-included") == "true" else -1
    with (scratch / "rows.txt").open(encoding=settings["encoding"]) as file:
        for line in file:
            lemma, form, tag = line[:end].split(settings["separator"], 2)
            yield form, lemma, tag
