"""Runs the recipes of docs/python.md as they are printed."""

import re
from pathlib import Path

import pytest

import wordkin

PAGE = Path(__file__).parents[2] / "docs/python.md"


def run_recipe(heading: str, **names: object) -> dict:
    section = PAGE.read_text(encoding="utf-8").split(f"### {heading}\n")[1]
    names["wordkin"] = wordkin
    exec(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1], names)
    return names


def test_compounds() -> None:
    assert [term.lower() for term in run_recipe("Compounds")["terms"]] == ["rot", "lederjacke", "leder", "jacke"]


def test_sqlite() -> None:
    recipe = run_recipe("SQLite's FTS5", documents=["Three blind mice", "The mouse went home", "A caf\xe9 OR a bar"])
    for query, rows in {
        "MOUSE": [0, 1],
        "mice going": [1],
        "cafe\u0301s": [2],
        'bar" OR (mouse*': [],
        "?!": [],
    }.items():
        assert sorted(recipe["search"](query)) == rows, query
    recipe["db"].close()


def test_llamaindex_after_saving_and_loading(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    pytest.importorskip("llama_index.core.schema")
    monkeypatch.chdir(tmp_path)
    recipe = run_recipe("LlamaIndex", documents=["green fields", "three blind mice", "old geese"])
    best = recipe["retriever"].retrieve("mouse")[0]
    assert (best.text, best.score > 0) == ("three blind mice", True)
