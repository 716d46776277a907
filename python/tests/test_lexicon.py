import zipfile
from pathlib import Path

import pandas as pd
import pytest

import wordkin
from wordkin import Lexicon


def test_families_are_rows_for_pandas(small: Lexicon) -> None:
    table = pd.DataFrame(small.families(["singer", "kind"]))
    assert table[["word", "root", "member", "parent", "rule"]].fillna("").to_numpy().tolist() == [
        ["singer", "sing", "sing", "", ""],
        ["singer", "sing", "singer", "sing", "-er"],
        ["kind", "kind", "kind", "", ""],
        ["kind", "kind", "kindness", "kind", "-ness"],
        ["kind", "kind", "unkind", "kind", "un-"],
    ]
    assert table.frequency.dtype == table.probability.dtype == float


def test_a_threshold_cuts_a_family(small: Lexicon) -> None:
    assert [m.member for m in small.families("singer", threshold=1)] == ["singer"]
    assert {m.root for m in small.families("singer", threshold=1, morphological=True)} == {"sing", "singer"}
    with pytest.raises(wordkin.Error, match="threshold must be from 0 to 1"):
        small.families("singer", threshold=70)


def test_forms() -> None:
    forms = {(f.word, f.lemma, f.form) for f in Lexicon("en").forms("mice")}
    assert {("mice", "mouse_N", "mouse"), ("mice", "mouse_N", "mice")} <= forms


def test_forms_have_features() -> None:
    [dative] = [f for f in Lexicon("de").forms("Haus") if f.form == "Häusern"]
    assert (dative.pos, dative.features) == ("NOUN", "Case=Dat|Gender=Neut|Number=Plur")


def test_analyse_gives_every_reading_the_likeliest_first() -> None:
    assert Lexicon("de").analyse(["HAEUSERN", ""]) == [
        ("HAEUSERN", "Haus", "NOUN", "Case=Dat|Gender=Neut|Number=Plur", 1.0, False)
    ]
    readings = Lexicon("en").analyse("saw")
    assert (readings[0].lemma, readings[0].pos) == ("see", "VERB")
    assert ("saw", "NOUN") in {(r.lemma, r.pos) for r in readings}
    probabilities = [r.probability for r in readings]
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) == pytest.approx(1, abs=0.02)


def test_analyse_marks_a_word_that_the_lexicon_lacks() -> None:
    assert {(r.lemma, r.predicted) for r in Lexicon("de").analyse("Zebralampen")} == {("Zebralampe", True)}


def test_parts() -> None:
    assert Lexicon("de").parts(["Taschenlampen", "Häusern"]) == [
        ("Taschenlampen", ["Tasche", "Lampe"]),
        ("Häusern", ["Haus"]),
    ]


def test_segments() -> None:
    assert Lexicon("en").segments("unfriendliness") == [
        (
            "unfriendliness",
            ["un", "friend", "ly", "ness"],
            ["un", "friend", "li", "ness"],
            ["prefix", "root", "suffix", "suffix"],
            "[[un [friend ly]] ness]",
        )
    ]


def test_scores() -> None:
    english = Lexicon("en")
    kin, false_kin = english.scores([("govern", "governor"), ["corn", "corner"]])
    assert (kin.lemma1, kin.lemma2) == ("govern", "governor")
    assert kin.probability > 0.5 > false_kin.probability == english.score("corn", "corner")
    with pytest.raises(ValueError, match="want pairs"):
        english.scores(("ab", "cd"))


def test_expansions_start_with_the_words_own_key(small: Lexicon) -> None:
    own, *others = small.expansions("Teacher", level="lemma")
    assert own == ("Teacher", "teacher", 1)
    assert 0 < {e.key: e.weight for e in others}["teach"] < 1
    reasons = {e.key: e.reason for e in small.explained_expansions("Teacher", level="lemma")}
    assert (reasons["teacher"], reasons["teach"]) == ("word", "kin")


def test_entries(small: Lexicon) -> None:
    assert [(e.lemma, e.root) for e in small.entries()][:3] == [
        ("kind", "kind"),
        ("kindness", "kind"),
        ("sing", "sing"),
    ]


def test_an_unknown_word(small: Lexicon) -> None:
    with pytest.raises(wordkin.UnknownWordError, match=r"^teech is not in the lexicon; did you mean teach") as raised:
        small.families(["sing", "teech"])
    assert (raised.value.word, raised.value.near[0]) == ("teech", "teach")
    assert [m.word for m in small.families(["teech", "sing"], skip_unknown=True)] == ["sing", "sing"]


def test_odd_words_shift_no_rows(small: Lexicon) -> None:
    odd = ["", "q\nq", "q\tq", "\0", "--help"] * 300
    rows = small.segments([*odd, "singer"])
    assert [(row.word, row.surface) for row in rows] == [(w, [w]) for w in odd] + [("singer", ["sing", "er"])]
    with pytest.raises(UnicodeEncodeError):
        small.segments("\ud800")
    with pytest.raises(TypeError, match="not nan"):
        small.segments(["sing", float("nan")])


def test_a_file_that_is_no_lexicon(words: Path) -> None:
    with pytest.raises(wordkin.Error, match=r"words\.txt.*lexicon"):
        Lexicon(words)
    with pytest.raises(wordkin.Error, match=r"absent\.wk"):
        Lexicon("absent.wk")


def test_stemming_decodes_only_the_word_table(small: Lexicon) -> None:
    with zipfile.ZipFile(small.path) as archive:
        links = archive.getinfo("links")
    content = bytearray(small.path.read_bytes())
    content[links.header_offset] ^= 0xFF
    small.path.write_bytes(content)
    damaged = Lexicon(small.path)
    assert wordkin.Stemmer(damaged, level="root").stemWord("singer") == "sing"
    with pytest.raises(wordkin.Error, match=r"small\.wk"):
        damaged.families("singer")
