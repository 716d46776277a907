"""List the forms that a Hunspell dictionary's suffix rules make."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import tags


def rows(affixes: str, words: str, table: tags.Table) -> Iterator[tuple[str, str, str]]:
    """Yields each form with its stem and a tag, from the text of a .aff and a .dic file whose flags are single letters.

    Hunspell has no tags, so we make some up from the flags, for `table` to convert. Take the Swedish line dag/ADG:

    1. The stem's last letter and its flags make the tag "g/ADG". The table says that this is a NOUN.
    2. Each form's tag is that part of speech, the flags, and the flag and ending that made the form. Dagarna gets
       "NOUN ADG G+arna", and dag itself gets "NOUN ADG +".

    A form is left out if the table gives its tag no part of speech.
    """
    rules: dict[str, list[tuple[str, str, re.Pattern[str]]]] = defaultdict(list)
    for flag, strip, add, condition in re.findall(r"^SFX[ \t]+(\S)[ \t]+(\S+)[ \t]+(\S+)[ \t]+(\S+)", affixes, re.M):
        if not condition.isdigit():  # A flag's first line has a count there.
            rules[flag].append((strip.strip("0"), add.strip("0"), re.compile(condition + "$")))

    @cache
    def part_of_speech(tag: str) -> str:
        converted = table.convert(tag)
        return converted.pos if converted else "X"

    for line in words.splitlines()[1:]:
        stem, _, flags = line.partition("/")
        pos = part_of_speech(f"{stem[-1:]}/{flags}")
        made = [(stem, "+")] + [
            (stem.removesuffix(strip) + add, f"{flag}+{add}")
            for flag in flags
            for strip, add, condition in rules[flag]
            if stem.endswith(strip) and condition.search(stem)
        ]
        for form, rule in made:
            if part_of_speech(tag := f"{pos} {flags} {rule}") != "X":
                yield form, stem, tag
