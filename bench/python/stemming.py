"""Time wordkin's Python stemmer beside PyStemmer, on running text in English, German and Russian.

    pip install . PyStemmer
    python bench/python/stemming.py $DATA [LANGUAGE...]

The words are the first million of the files in $DATA/LANGUAGE/corpus, in small letters; reading them needs zstdcat.
Every run is a new Python, and its time includes importing the package and making the stemmer, and so
starting wordkin's child. Both stemmers have their default settings. They take turns, and each counts its
best run. On Linux, the child's own memory at the end of a run is printed too (Private_Dirty).
Run `sync` after installing, since pages of the command that are not yet on the disk count as the child's own.
"""

import os
import re
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

RUNS = 7
WORDS = 1_000_000

# Each case has a name, a number of words, and the code to time.
CASES = [
    ("one call", 100_000, "stemmer.stemWords(words)"),
    ("one call", WORDS, "stemmer.stemWords(words)"),
    ("20 words a call", WORDS, "[stemmer.stemWords(words[i : i + 20]) for i in range(0, len(words), 20)]"),
    ("a call a word", WORDS, "[stemmer.stemWord(word) for word in words]"),
]

# This is the program that is timed. Before its clock starts, it imports nothing that would save either package time.
PROGRAM = """
import os, sys, time
words = sys.stdin.buffer.read().decode().split()
began = time.perf_counter()
import {package}
stemmer = {package}.Stemmer("{language}")
keys = {work}
print(time.perf_counter() - began)
children = f"/proc/self/task/{{os.getpid()}}/children"
for child in open(children).read().split() if os.path.exists(children) else []:
    print(open(f"/proc/{{child}}/smaps_rollup").read())
"""


def running_text(corpus: Path) -> list[str]:
    with subprocess.Popen(["zstdcat", *sorted(corpus.glob("*.zst"))], stdout=subprocess.PIPE) as text:
        words = (word for line in text.stdout or () for word in re.findall(r"\w+", line.decode().lower()))
        return list(islice(words, WORDS))


def timed(program: str, words: Path) -> tuple[float, float]:
    """Returns the milliseconds that a program took, and the megabytes that its child held."""
    with words.open() as text:
        output = subprocess.check_output([sys.executable, "-c", program], stdin=text, text=True)
    kibibytes = sum(map(int, re.findall(r"Private_Dirty: +(\d+)", output)))
    return float(output.split()[0]) * 1000, kibibytes * 1024 / 1e6


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each run would compile a checkout's source again
    print(f"{'':20}{'words':>10}{'distinct':>10}{'wordkin':>11}{'PyStemmer':>11}{'speed':>7}{'child':>9}")
    for language in sys.argv[2:] or ["en", "de", "ru"]:
        text = running_text(Path(sys.argv[1], language, "corpus"))
        for name, count, work in CASES:
            words = text[:count]
            programs = [PROGRAM.format(package=p, language=language, work=work) for p in ("wordkin", "Stemmer")]
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder, "words.txt")
                file.write_bytes("\n".join(words).encode())
                runs = [[timed(program, file) for program in programs] for _ in range(RUNS)]
            ours, theirs = min(run[0][0] for run in runs), min(run[1][0] for run in runs)
            memory = max(run[0][1] for run in runs)
            print(
                f"{language}  {name:16}{len(words):10,}{len(set(words)):10,}{ours:8.0f} ms{theirs:8.0f} ms"
                f"{theirs / ours:6.2f}×{f'{memory:6.0f} MB' if memory else ''}",
                flush=True,
            )


if __name__ == "__main__":
    main()
