// Package english holds wordkin's built-in English lexicon. Importing it adds
// about 9 MB to a program. NOTICE.md credits its sources.
//
// [Lexicon] opens it from the embedded file. Given a word such as governor, it finds its kin, such as govern.
package english

import (
	_ "embed"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/stemmer/en"
)

//go:generate go run ../cmd/wordkin build $DATA/en/corpus --wordnet $WORDNET --rules en --forms $DATA/en/dictionary.tsv.zst --min-count 5 --search-threshold 0.85 --compact --credit "LanguageTool's english-pos-dict 0.6 (LGPL 2.1), Wikipedia (CC BY-SA) and others: see wordkin's english/NOTICE.md" --graded ../internal/lang/en/labels/families.tsv --corrections ../internal/lang/en/corrections.txt --built-in-table ../stemmer/en/en.wkt -o english.wk

//go:embed english.wk
var file []byte

var load = query.BuiltIn("English", file, en.Table)

// Lexicon returns the built-in lexicon. Every call returns the same one, which needs no Close.
func Lexicon() *wordkin.Lexicon { return (*wordkin.Lexicon)(load()) }
