"""Turn a dictionary's own tags into Universal Dependencies' parts of speech and features."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

PARTS_OF_SPEECH = {
    *("NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV", "PRON", "DET"),
    *("ADP", "CCONJ", "SCONJ", "NUM", "PART", "INTJ", "X"),
}
# Rows are merged on these features first, so that the same paradigm is always cut into the same rows.
MERGED_FIRST = ["Case", "Gender", "Person", "Number"]


class Tag(NamedTuple):
    """A part of speech, and each feature's name with its values. Names and values are sorted."""

    pos: str
    features: tuple[tuple[str, tuple[str, ...]], ...] = ()

    def __str__(self) -> str:
        return self.pos + "\t" + ("|".join(f"{name}={','.join(values)}" for name, values in self.features) or "_")

    def with_default(self, name: str, values: Iterable[str]) -> "Tag":
        """Returns the tag with that feature, unless it has values for it already."""
        return _tag(self.pos, {name: values} | dict(self.features))


def _tag(pos: str, features: Mapping[str, Iterable[str]]) -> Tag:
    return Tag(pos, tuple((name, tuple(sorted(features[name]))) for name in sorted(features, key=str.lower)))


class Table:
    """A language's tags.tsv, which converts a dictionary's tags: SUB:DAT:PLU:NEU is a NOUN with Case=Dat and so on.

    Each line has a regular expression, a tab, and what a tag gets if the expression is found in it. That is a part of
    speech, features such as Case=Acc,Nom, or the word drop, with spaces between them. Several lines may match one tag.
    It then gets the features of them all, and the first part of speech, or X if there is none. A line that starts
    with # is a comment.
    """

    def __init__(self, path: Path) -> None:
        self._lines: list[tuple[re.Pattern[str], list[str]]] = []
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            if line and not line.startswith("#"):
                pattern, _, gives = line.partition("\t")
                for item in gives.split(" "):
                    if item not in {*PARTS_OF_SPEECH, "drop"} and not re.fullmatch(r"[A-Z][\w\[\]]+=[\w,]+", item):
                        raise ValueError(f"{path}:{number}: {item!r} is not a part of speech, a feature or drop")
                self._lines.append((re.compile(pattern), gives.split(" ")))

    def convert(self, tag: str) -> Tag | None:
        """Converts one of the dictionary's tags. It returns None if the table says to drop the rows with that tag."""
        given = [item for pattern, gives in self._lines if pattern.search(tag) for item in gives]
        if "drop" in given:
            return None
        features: dict[str, set[str]] = defaultdict(set)
        for name, _, values in (item.partition("=") for item in given if "=" in item):
            features[name].update(values.split(","))
        return _tag(next((item for item in given if item in PARTS_OF_SPEECH), "X"), features)


def merge(tags: Iterable[Tag]) -> list[Tag]:
    """Merges the tags of one form that differ in only one feature: Case=Gen and Case=Nom become Case=Gen,Nom."""
    merged = set(tags)
    names = MERGED_FIRST + sorted({name for tag in merged for name, _ in tag.features} - {*MERGED_FIRST})
    before = 0
    while len(merged) != before:
        before = len(merged)
        for name in names:
            merged = _merge_on(name, merged)
    return sorted(merged)


def _merge_on(name: str, tags: set[Tag]) -> set[Tag]:
    without, values = set(), defaultdict[Tag, set[str]](set)
    for tag in tags:
        features = dict(tag.features)
        if own := features.pop(name, ()):
            values[Tag(tag.pos, tuple(features.items()))].update(own)
        else:
            without.add(tag)
    return without | {rest.with_default(name, found) for rest, found in values.items()}
