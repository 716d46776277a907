// Package spanish holds wordkin's built-in Spanish lexicon. Importing it adds
// about 5 MB to a program. NOTICE.md credits its sources.
//
// [Lexicon] opens it from the embedded file. Given a word such as trabajador, it finds its kin, such as trabajar.
package spanish

import (
	_ "embed"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/stemmer/es"
)

//go:generate go run ../cmd/wordkin build $DATA/es/corpus --lang es --fresh --forms $DATA/es/dictionary.tsv.zst --lemmas 80000 --frequencies $DATA/es/frequencies.tsv --vectors $DATA/es/vectors.bin --candidates $DATA/morphynet/spa.derivational.v1.tsv --min-count 150 --search-threshold 0.85 --compact --credit "spanish-pos-dict 2.5 (LGPL 2.1), wordfreq (CC BY-SA 4.0), MorphyNet (CC BY-SA 3.0) and others: see wordkin's spanish/NOTICE.md" --graded ../internal/lang/es/labels/links.tsv --graded ../internal/lang/es/labels/families.tsv --corrections ../internal/lang/es/corrections.txt --built-in-table ../stemmer/es/es.wkt -o spanish.wk

//go:embed spanish.wk
var file []byte

var load = query.BuiltIn("Spanish", file, es.Table)

// Lexicon returns the built-in lexicon. Every call returns the same one, which needs no Close.
func Lexicon() *wordkin.Lexicon { return (*wordkin.Lexicon)(load()) }
