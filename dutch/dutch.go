// Package dutch holds wordkin's built-in Dutch lexicon. Importing it adds
// about 6 MB to a program. NOTICE.md credits its sources.
//
// [Lexicon] opens it from the embedded file. Given a word such as speler, it finds its kin, such as spelen.
package dutch

import (
	_ "embed"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/stemmer/nl"
)

//go:generate go run ../cmd/wordkin build $DATA/nl/corpus --lang nl --fresh --forms $DATA/nl/dictionary.tsv.zst --lemmas 80000 --frequencies $DATA/nl/frequencies.tsv --vectors $DATA/nl/vectors.bin --min-count 150 --search-threshold 0.85 --compact --credit "LanguageTool's dutch-pos-dict 0.1 (CC BY 3.0), wordfreq (CC BY-SA 4.0) and others: see wordkin's dutch/NOTICE.md" --graded ../internal/lang/nl/labels/links.tsv --graded ../internal/lang/nl/labels/families.tsv --corrections ../internal/lang/nl/corrections.txt --built-in-table ../stemmer/nl/nl.wkt -o dutch.wk

//go:embed dutch.wk
var file []byte

var load = query.BuiltIn("Dutch", file, nl.Table)

// Lexicon returns the built-in lexicon. Every call returns the same one, which needs no Close.
func Lexicon() *wordkin.Lexicon { return (*wordkin.Lexicon)(load()) }
