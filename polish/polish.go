// Package polish holds wordkin's built-in Polish lexicon. Importing it adds
// about 8 MB to a program. NOTICE.md credits its sources.
//
// [Lexicon] opens it from the embedded file. Given a word such as pracownik, it finds its kin, such as pracować.
package polish

import (
	_ "embed"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/stemmer/pl"
)

//go:generate go run ../cmd/wordkin build $DATA/pl/corpus --lang pl --fresh --forms $DATA/pl/dictionary.tsv.zst --lemmas 80000 --frequencies $DATA/pl/frequencies.tsv --vectors $DATA/pl/vectors.bin --candidates $DATA/morphynet/pol.derivational.v1.tsv --min-count 150 --search-threshold 0.85 --compact --credit "Morfologik 2.1 PoliMorf, copyright 2016 Marcin Miłkowski (BSD 2-clause), wordfreq (CC BY-SA 4.0), MorphyNet (CC BY-SA 3.0) and others: see wordkin's polish/NOTICE.md" --graded ../internal/lang/pl/labels/links.tsv --graded ../internal/lang/pl/labels/families.tsv --corrections ../internal/lang/pl/corrections.txt --built-in-table ../stemmer/pl/pl.wkt -o polish.wk

//go:embed polish.wk
var file []byte

var load = query.BuiltIn("Polish", file, pl.Table)

// Lexicon returns the built-in lexicon. Every call returns the same one, which needs no Close.
func Lexicon() *wordkin.Lexicon { return (*wordkin.Lexicon)(load()) }
