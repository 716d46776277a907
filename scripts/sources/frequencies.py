"""Count a dictionary's spellings by wordfreq's rates, and rank its lemmas by those counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

# Counts are given for a text of this size, in which wordfreq's rarest words occur once.
TOKENS = 100_000_000
# A spelling that the dictionary lacks is kept only from this rate up, since most rarer ones are names and typos.
LEAST_UNLISTED = 1e-6
# Such a spelling must also have this share of its rate in English. One that has less, such as "the" in German, comes
# from quoted English text and is not a loanword.
LEAST_LOAN = 0.2


def count(
    forms: Iterable[str],
    rates: dict[str, float],
    english: dict[str, float],
    typed: dict[str, str],
    corpus: Iterable[str],
) -> Counter[str]:
    """Returns a count for each of a dictionary's forms that wordfreq has, and for common words that it lacks.

    `rates` and `english` are wordfreq's rates for the language and for English. `typed` gives the letters that most
    text replaces, such as Russian ё, and a form is counted in both spellings.
    """
    letters = str.maketrans(typed)
    spellings: dict[str, set[str]] = defaultdict(set)
    for form in map(str.lower, forms):
        for spelling in (form, form.translate(letters)) if typed else (form,):
            if spelling.casefold() in rates:
                spellings[spelling.casefold()].add(spelling)
    # wordfreq folds case, which also turns ß into ss, so it has one rate for Masse and Maße. We divide that between
    # them in proportion to their counts in the corpus.
    rivals = {spelling for found in spellings.values() if len(found) > 1 for spelling in found}
    seen = Counter(rivals)
    if rivals:
        seen.update(word for line in corpus for word in re.findall(r"\w+", line.lower()) if word in rivals)
    counts: Counter[str] = Counter()
    for word, rate in rates.items():
        if word in spellings:
            for spelling in spellings[word]:
                share = seen[spelling] / sum(seen[rival] for rival in spellings[word]) if spelling in rivals else 1
                counts[spelling] = max(1, round(rate * TOKENS * share))
        elif word.isalpha() and rate >= max(LEAST_UNLISTED, LEAST_LOAN * english.get(word, 0)):
            counts[word] = round(rate * TOKENS)
    return counts


def rank(rows: Iterable[list[str]], counts: dict[str, int], typed: dict[str, str]) -> list[str]:
    """Returns the attested lemmas that are not names, commonest first. A spelling's lemmas share its count evenly."""
    letters = str.maketrans(typed)
    lemmas: dict[str, set[str]] = defaultdict(set)
    for form, lemma, pos, _ in rows:
        for spelling in (form.lower(), form.lower().translate(letters)) if typed else (form.lower(),):
            if pos != "PROPN" and spelling in counts:
                lemmas[spelling].add(lemma)
    totals: dict[str, float] = defaultdict(float)
    for spelling, found in lemmas.items():
        for lemma in found:
            totals[lemma] += counts[spelling] / len(found)
    return sorted(totals, key=lambda lemma: (-totals[lemma], lemma))
