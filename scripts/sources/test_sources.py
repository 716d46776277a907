"""The expected values were worked out from each dictionary's description of its tags."""

from pathlib import Path

import affix_matching
import dictionaries
import frequencies
import hunspell
import pytest
import tags

LANGUAGES = Path(__file__).parents[2] / "internal" / "lang"


def table(code: str, name: str = "tags.tsv") -> tags.Table:
    return tags.Table(LANGUAGES / code / name)


def written(entries: dictionaries.Entries) -> list[str]:
    return [line.strip().replace("\t", " ") for line in dictionaries.lines(entries)][1:]


@pytest.mark.parametrize(
    ("code", "tag", "want"),
    [
        ("de", "SUB:DAT:PLU:NEU", "NOUN Case=Dat|Gender=Neut|Number=Plur"),
        ("de", "ADJ:AKK:PLU:FEM:KOM:SOL", "ADJ Case=Acc|Declension=Strong|Degree=Cmp|Number=Plur"),
        ("de", "VER:AUX:3:SIN:KJ2", "AUX Mood=Sub|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"),
        ("de", "VER:PA2:NON", "VERB Tense=Past|VerbForm=Part"),
        ("de", "PRP:LOK+TMP:DAT+AKK", "ADP _"),
        ("en", "NN:UN", "NOUN Number=Sing"),
        ("en", "NNPS", "PROPN Number=Plur"),
        ("en", "PRP_O3SF", "PRON Case=Acc|Gender=Fem|Number=Sing|Person=3|PronType=Prs"),
        ("es", "VMIC1P0", "VERB Mood=Cnd|Number=Plur|Person=1|VerbForm=Fin"),
        ("es", "VMM03P0:PP3MSA00", "VERB Clitic=Yes|Mood=Imp|Number=Plur|Person=3|VerbForm=Fin"),
        ("es", "VMP00SF", "VERB Gender=Fem|Number=Sing|Tense=Past|VerbForm=Part"),
        ("es", "NCCN000", "NOUN Gender=Fem,Masc|Number=Plur,Sing"),
        ("fr", "V sub impa 1 p", "VERB Mood=Sub|Number=Plur|Person=1|Tense=Imp|VerbForm=Fin"),
        ("fr", "V etre ind pres 3 s", "AUX Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"),
        ("fr", "N m sp", "NOUN Gender=Masc|Number=Plur,Sing"),
        ("fr", "C sub", "SCONJ _"),
        ("it", "VER:ind+impf+2+p", "VERB Mood=Ind|Number=Plur|Person=2|Tense=Imp|VerbForm=Fin"),
        ("it", "VER:inf+pres+glielo", "VERB Clitic=Yes|VerbForm=Inf"),
        ("it", "NOUN-F:p", "NOUN Gender=Fem|Number=Plur"),
        ("nl", "ZNW:MRV:VRK:DE_", "NOUN Degree=Dim|Gender=Neut|Number=Plur"),
        ("nl", "WKW:VLT:INF", "VERB Number=Plur|Tense=Past|VerbForm=Fin"),
        ("pl", "subst:sg:dat.loc:m2", "NOUN Animacy=Nhum|Case=Dat,Loc|Gender=Masc|Number=Sing"),
        ("pl", "adj:sg:gen:m1.m2.m3.n1.n2:com", "ADJ Case=Gen|Degree=Cmp|Gender=Masc,Neut|Number=Sing"),
        ("pl", "verb:fin:pl:sec:perf:refl", "VERB Aspect=Perf|Mood=Ind|Number=Plur|Person=2|Tense=Fut|VerbForm=Fin"),
        (
            "pl",
            "ger:sg:gen:n2:imperf:neg",
            "VERB Aspect=Imp|Case=Gen|Gender=Neut|Number=Sing|Polarity=Neg|VerbForm=Vnoun",
        ),
        ("pt", "VMIM3P0", "VERB Mood=Ind|Number=Plur|Person=3|Tense=Pqp|VerbForm=Fin"),
        ("pt", "VMIS3S0:PP1CSO00", "None"),
        ("ru", "NOUN,inan,femn,Geox sing,loct", "PROPN Animacy=Inan|Case=Loc|Gender=Fem|Number=Sing"),
        ("ru", "VERB,perf,tran plur,impr,excl", "VERB Aspect=Perf|Mood=Imp|Number=Plur|Person=2|VerbForm=Fin"),
        ("ru", "NOUN,inan,masc sing,gent,Erro", "None"),
        ("sv", "NN:BF:PLU:GEN:UTR", "NOUN Case=Gen|Definite=Def|Gender=Com|Number=Plur"),
        ("sv", "VB:SUP:PF", "VERB VerbForm=Sup|Voice=Pass"),
    ],
)
def test_tags_become_universal(code: str, tag: str, want: str) -> None:
    assert str(table(code).convert(tag)).replace("\t", " ") == want


def test_a_slip_in_a_table_is_named(tmp_path: Path) -> None:
    (tmp_path / "tags.tsv").write_text("# Nouns\n^N\tNUON\n")
    with pytest.raises(ValueError, match=r"tags\.tsv:2: 'NUON'"):
        tags.Table(tmp_path / "tags.tsv")


def test_only_rows_that_differ_in_one_feature_are_merged() -> None:
    rows = [("See", "See", f"SUB:{cell}") for cell in ("NOM:SIN:FEM", "GEN:SIN:FEM", "NOM:SIN:MAS")]
    assert written(dictionaries.collect(rows, table("de"))) == [
        "See See NOUN Case=Gen,Nom|Gender=Fem|Number=Sing",
        "See See NOUN Case=Nom|Gender=Masc|Number=Sing",
    ]


def test_what_is_no_word_is_dropped() -> None:
    rows = [(word, word, "A") for word in ("a priori", "H₂O", "2e", "-ci", "!", "au-delà", "de\u0301ja\u0300")]
    rows += [("qu'", "que", "C sub"), ("du", "de+le", "P"), ("del", "de:el", "P")]
    assert written(dictionaries.collect(rows, table("fr"))) == [
        "au-delà au-delà ADV _",
        "del del ADP _",
        "du du ADP _",
        "déjà déjà ADV _",
        "qu' que SCONJ _",
    ]


def test_a_plural_takes_the_gender_of_its_noun() -> None:
    cells = {"hond": "EKV:DE_", "honden": "MRV:DE_", "hondje": "EKV:VRK:HET"}
    entries = dictionaries.collect([(form, "hond", "ZNW:" + cell) for form, cell in cells.items()], table("nl"))
    dictionaries.share_gender(entries)
    assert written(entries)[1] == "honden hond NOUN Gender=Com|Number=Plur"


def test_a_supplement_adds_only_what_is_missing() -> None:
    entries = dictionaries.collect([("gatto", "gatto", "NOUN-M:s")], table("it"))
    more = [("gatto", "gatto", "VERB"), ("gatto", "gatta", ""), ("gatti", "gatto", "NOUN"), ("topi", "topo", "")]
    dictionaries.supplement(entries, dictionaries.collect(more, table("it")))
    assert written(entries) == ["gatti gatto NOUN _", "gatto gatto NOUN Gender=Masc|Number=Sing", "topi topo X _"]


def test_corrections_may_name_their_separator() -> None:
    text = "# Format\n#separatorRegExp=;\n\nnuiteuse;nuiteux;N f s # rare\n"
    assert list(dictionaries.corrections(text)) == [("nuiteuse", "nuiteux", "N f s")]


def test_hunspell_flags_become_features() -> None:
    affixes = "SFX B Y 1\nSFX B 0 et [^a]\nSFX D Y 2\nSFX D 0 en [^a]\nSFX D 0 nde a\nSFX b Y 1\nSFX b 0 - .\n"
    flags = table("sv", "hunspell-tags.tsv")
    assert written(dictionaries.collect(hunspell.rows(affixes, "3\når/bBD\nbil/D\namok\n", flags), flags)) == [
        "bil bil NOUN Case=Nom|Definite=Ind|Gender=Com|Number=Sing",
        "bilen bil NOUN Case=Nom|Definite=Def|Gender=Com|Number=Sing",
        "år år NOUN Case=Nom|Definite=Ind|Gender=Neut|Number=Plur,Sing",
        "åren år NOUN Case=Nom|Definite=Def|Gender=Neut|Number=Plur",
        "året år NOUN Case=Nom|Definite=Def|Gender=Neut|Number=Sing",
    ]


def test_counts_go_to_the_dictionarys_spellings() -> None:
    rates = {"gross": 2e-8, "masse": 4e-6, "handy": 2e-6, "the": 1e-4, "grosss": 1e-7}
    counts = frequencies.count(["groß", "Masse", "Maße"], rates, {"the": 0.05}, {}, ["Die Maße, alle Maße."])
    assert counts == {"groß": 2, "maße": 300, "masse": 100, "handy": 200}


def test_a_lemma_is_ranked_by_its_forms_as_they_are_typed() -> None:
    typed = {"ё": "е"}
    counts = frequencies.count(["ёж", "уж", "Уфа"], {"еж": 3e-8, "уж": 2e-8, "уфа": 9e-8}, {}, typed, [])
    rows = [["ёж", "ёж", "NOUN", "_"], ["уж", "уж", "NOUN", "_"], ["Уфа", "Уфа", "PROPN", "_"]]
    assert frequencies.rank(rows, counts, typed) == ["ёж", "уж"]


def test_a_lexeme_is_named_by_the_commoner_spelling_of_its_lemma() -> None:
    pairs = "счастие счастие, счастие счастье, желание желание, желание желанье, "
    pairs += "воскресение воскресение, воскресение воскресенье, воскресенье воскресенье"
    rows = [(form, lemma, "NOUN,inan,neut sing,nomn") for lemma, form in map(str.split, pairs.split(", "))]
    entries = dictionaries.collect(rows, table("ru"))
    rates = {"счастье": 9.0, "счастие": 1.0, "желание": 9.0, "желанье": 1.0, "воскресенье": 9.0, "воскресение": 1.0}
    dictionaries.name_by_commoner_spelling(entries, {"ие": "ье"}, rates)
    assert {lemma for lemma, _ in entries} == {"счастье", "желание", "воскресение", "воскресенье"}
    assert ("счастье", "счастие") in entries


def test_affixes_are_matched_with_no_regard_to_meaning() -> None:
    matching = affix_matching.Matching.load(LANGUAGES / "en")
    lemmas = "corn NOUN, corner NOUN, happy ADJ, unhappy ADJ, happiness NOUN, run VERB, run NOUN, runner NOUN"
    lemmas += ", corny ADJ"  # which the corpus lacks
    rows = [[lemma, lemma, pos] for lemma, pos in map(str.split, lemmas.split(", "))]
    entries = matching.entries(rows, ["Corn corner happy unhappy happiness run runner"] * matching.least_count)
    assert sorted(" ".join(link) for link in matching.links(entries)) == [
        "corn_N corner_N NN-er",
        "happy_A happiness_N AN-ness",
        "happy_A unhappy_A un-AA",
        "run_N run_V NV-0",
        "run_N runner_N NN-er",
        "run_V runner_N VN-er",
    ]
