// Package italian holds wordkin's built-in Italian lexicon. Importing it adds
// about 4 MB to a program. NOTICE.md credits its sources.
//
// [Lexicon] opens it from the embedded file. Given a word such as lavoratore, it finds its kin, such as lavorare.
package italian

import (
	_ "embed"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/stemmer/it"
)

//go:generate go run ../cmd/wordkin build $DATA/it/corpus --lang it --fresh --forms $DATA/it/dictionary.tsv.zst --lemmas 80000 --frequencies $DATA/it/frequencies.tsv --vectors $DATA/it/vectors.bin --candidates $DATA/morphynet/ita.derivational.v1.tsv --min-count 150 --search-threshold 0.85 --compact --credit "Morph-it! (CC BY-SA 2.0), wordfreq (CC BY-SA 4.0), MorphyNet (CC BY-SA 3.0) and others: see wordkin's italian/NOTICE.md" --graded ../internal/lang/it/labels/links.tsv --graded ../internal/lang/it/labels/families.tsv --corrections ../internal/lang/it/corrections.txt --built-in-table ../stemmer/it/it.wkt -o italian.wk

//go:embed italian.wk
var file []byte

var load = query.BuiltIn("Italian", file, it.Table)

// Lexicon returns the built-in lexicon. Every call returns the same one, which needs no Close.
func Lexicon() *wordkin.Lexicon { return (*wordkin.Lexicon)(load()) }
