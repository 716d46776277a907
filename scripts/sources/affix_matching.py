"""Link the words that differ by an affix, with no regard to their meaning.

The validation model has to learn what false links look like, so it is trained on a lexicon that has many. This module
makes one: it links govern to governor, and corn to corner too. A language's affix-matching.json lists the affixes.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

Entry = tuple[str, str]  # a lemma, and the letter of its part of speech
Link = tuple[str, str, str]  # base, derivative and rule: abandon_N, abandoned_A, NA-ed

LETTERS = {"NOUN": "N", "VERB": "V", "ADJ": "A", "ADV": "B"}
SHORTEST_BASE = 3


@dataclass
class Matching:
    """An affix-matching.json."""

    least_count: int  # how often the corpus must have a lemma's forms
    affixes: dict[str, str]  # by the two parts of speech: "VN" has "-er -ment". The affix 0 changes only the class.
    stem_changes: list[tuple[str, str]]  # what may happen before a suffix, as a pattern and its replacement: y$, i

    @classmethod
    def load(cls, language: Path) -> "Matching":
        return cls(**json.loads((language / "affix-matching.json").read_text("utf-8")))

    def derivatives(self, base: str, affix: str) -> set[str]:
        """Returns the spellings that an affix can give a base: happy and -ness give happiness among others."""
        if affix == "0":
            return {base}
        if affix.endswith("-"):
            return {affix[:-1] + base}
        stems = {base, *(re.sub(pattern, replacement, base) for pattern, replacement in self.stem_changes)}
        return {stem + affix[1:] for stem in stems if len(stem) >= SHORTEST_BASE} - {base}

    def links(self, entries: set[Entry]) -> Iterator[Link]:
        for lemma, pos in entries:
            for classes, affixes in self.affixes.items():
                if classes[0] != pos or len(lemma) < SHORTEST_BASE:
                    continue
                for affix in affixes.split():
                    rule = affix + classes if affix.endswith("-") else f"{classes}-{affix.lstrip('-')}"
                    for derived in self.derivatives(lemma, affix):
                        if (derived, classes[1]) in entries:
                            yield f"{lemma}_{pos}", f"{derived}_{classes[1]}", rule

    def entries(self, rows: Iterable[list[str]], corpus: Iterable[str]) -> set[Entry]:
        """Returns the nouns, verbs, adjectives and adverbs of a form table that the corpus has often enough."""
        counts = Counter(word for line in corpus for word in re.findall(r"[^\W\d_]+", line.lower()))
        forms: dict[Entry, set[str]] = defaultdict(set)
        for form, lemma, pos, *_ in rows:
            if pos in LETTERS and lemma.isalpha() and lemma.islower():
                forms[lemma, LETTERS[pos]].add(form)
        return {entry for entry, own in forms.items() if sum(counts[form] for form in own) >= self.least_count}
