"""Find which words are kin (govern, governor) and which only look it (corn, corner).

`Stemmer` stands in for PyStemmer's. `Lexicon` gives readings, families, forms, segments, scores and
expansions, and `build` makes one from text. All the work is done by the wordkin command,
which this package carries and runs as a child process.
"""

# Importing typing, json, pathlib and subprocess takes longer than stemming a short book. So the modules that a
# Stemmer needs import them only where they are used, and the other modules are loaded when a name is first asked for.

from ._errors import Error, UnknownLanguageError, UnknownWordError
from ._server import languages
from ._stemmer import Stemmer, algorithms, version

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._build import build
    from ._lexicon import (
        Entry,
        Expansion,
        ExplainedExpansion,
        Form,
        Lexicon,
        Member,
        Reading,
        Score,
        Segmentation,
        Split,
    )
    from ._progress import Progress
    from ._types import Level
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'wordkin' has no attribute {name!r}")
        from . import _build, _lexicon, _progress, _types

        return next(vars(module)[name] for module in (_lexicon, _build, _progress, _types) if name in vars(module))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "Entry",
    "Error",
    "Expansion",
    "ExplainedExpansion",
    "Form",
    "Level",
    "Lexicon",
    "Member",
    "Progress",
    "Reading",
    "Score",
    "Segmentation",
    "Split",
    "Stemmer",
    "UnknownLanguageError",
    "UnknownWordError",
    "algorithms",
    "build",
    "languages",
    "version",
]
