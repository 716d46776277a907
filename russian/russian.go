// Package russian holds wordkin's built-in Russian lexicon. Importing it adds
// about 7 MB to a program. NOTICE.md credits its sources.
//
// [Lexicon] opens it from the embedded file. Given a word such as читатель, it finds its kin, such as читать.
package russian

import (
	_ "embed"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/stemmer/ru"
)

//go:generate go run ../cmd/wordkin build $DATA/ru/corpus --lang ru --fresh --forms $DATA/ru/dictionary.tsv.zst --lemmas 80000 --frequencies $DATA/ru/frequencies.tsv --vectors $DATA/ru/vectors.bin --candidates $DATA/morphynet/rus.derivational.v1.tsv --min-count 150 --search-threshold 0.85 --compact --credit "OpenCorpora's dictionary (CC BY-SA 3.0), wordfreq (CC BY-SA 4.0), MorphyNet (CC BY-SA 3.0) and others: see wordkin's russian/NOTICE.md" --graded ../internal/lang/ru/labels/links.tsv --graded ../internal/lang/ru/labels/families.tsv --corrections ../internal/lang/ru/corrections.txt --built-in-table ../stemmer/ru/ru.wkt -o russian.wk

//go:embed russian.wk
var file []byte

var load = query.BuiltIn("Russian", file, ru.Table)

// Lexicon returns the built-in lexicon. Every call returns the same one, which needs no Close.
func Lexicon() *wordkin.Lexicon { return (*wordkin.Lexicon)(load()) }
