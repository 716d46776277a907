"""Add to the data folder what the built-in lexicons and the validation model need besides a corpus.

    python scripts/sources/fetch.py $DATA [CODE...]

For each language it writes dictionary.tsv.zst, frequencies.tsv and vectors.bin, and for English affix-links.tsv too.
docs/data.md describes them. A file that is there is kept, so delete one to make it again. The script needs Maven, Java
and requirements.txt.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import dictionaries
import frequencies
import vectors
import wordfreq
import zstandard
from affix_matching import Matching
from dictionaries import Source

LANGUAGES = Path(__file__).parents[2] / "internal" / "lang"


def write_dictionary(language: Path, folder: Path, path: Path) -> None:
    entries = dictionaries.read(language, folder, wordfreq.get_frequency_dict(language.name, "large"))
    with zstandard.open(path, "wt", encoding="utf-8", newline="\n") as file:
        file.writelines(dictionaries.lines(entries))


def write_frequencies(language: Path, folder: Path, path: Path) -> None:
    forms = {row[0] for row in dictionaries.table_rows(folder / "dictionary.tsv.zst")}
    rates, english = (wordfreq.get_frequency_dict(code, "large") for code in (language.name, "en"))
    counts = frequencies.count(forms, rates, english, Source.load(language).typed, corpus(folder))
    rows = (f"{word}\t{counts[word]}\n" for word in sorted(counts, key=lambda word: (-counts[word], word)))
    path.write_text("word\tfrequency\n" + "".join(rows), encoding="utf-8", newline="\n")


def write_affix_links(language: Path, folder: Path, path: Path) -> None:
    matching = Matching.load(language)
    entries = matching.entries(dictionaries.table_rows(folder / "dictionary.tsv.zst"), corpus(folder))
    rows = ("\t".join(link) + "\n" for link in sorted(matching.links(entries)))
    path.write_text("base\tderived\trule\n" + "".join(rows), encoding="utf-8", newline="\n")


def write_vectors(language: Path, folder: Path, path: Path) -> None:
    source = Source.load(language)
    counts = {word: int(count) for word, count in plain_rows(folder / "frequencies.tsv")}
    ranked = frequencies.rank(dictionaries.table_rows(folder / "dictionary.tsv.zst"), counts, source.typed)
    # The validation model is trained on the link files, whose words are written as Zeit_N.
    linked = {
        name.rpartition("_")[0] for links in folder.glob("*-links.tsv") for row in plain_rows(links) for name in row[:2]
    }
    with path.open("wb") as file:
        file.writelines(vectors.encode(sorted({*ranked[: source.vectors], *linked})))


def corpus(folder: Path) -> Iterator[str]:
    for path in (folder / "corpus").iterdir():
        with (zstandard.open if path.suffix == ".zst" else open)(path, "rt", encoding="utf-8") as file:
            yield from file


def plain_rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]]


# Each file of the data folder, in order, with the language's file that asks for it and the function that writes it.
WRITERS = {
    "dictionary.tsv.zst": ("dictionary.json", write_dictionary),
    "frequencies.tsv": ("dictionary.json", write_frequencies),
    "affix-links.tsv": ("affix-matching.json", write_affix_links),
    "vectors.bin": ("dictionary.json", write_vectors),
}


def make(name: str, folder: Path) -> None:
    """Makes a file if it is missing. It is renamed when complete, so an interrupted run leaves none half written."""
    language, (settings, write) = LANGUAGES / folder.name, WRITERS[name]
    if (language / settings).exists() and not (folder / name).exists():
        partial = folder / (name + ".partial")
        write(language, folder, partial)
        print(partial.replace(folder / name), flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for name in WRITERS:
        for code in sys.argv[2:] or sorted(path.parent.name for path in LANGUAGES.glob("*/dictionary.json")):
            make(name, Path(sys.argv[1], code))
