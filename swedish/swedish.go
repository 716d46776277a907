// Package swedish holds wordkin's built-in Swedish lexicon. Importing it adds
// about 4 MB to a program. NOTICE.md credits its sources.
//
// [Lexicon] opens it from the embedded file. Given a word such as spelare, it finds its kin, such as spela.
package swedish

import (
	_ "embed"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/stemmer/sv"
)

//go:generate go run ../cmd/wordkin build $DATA/sv/corpus --lang sv --fresh --forms $DATA/sv/dictionary.tsv.zst --lemmas 80000 --frequencies $DATA/sv/frequencies.tsv --vectors $DATA/sv/vectors.bin --candidates $DATA/morphynet/swe.derivational.v1.tsv --min-count 150 --search-threshold 0.85 --compact --credit "Den stora svenska ordlistan (LGPL 3), wordfreq (CC BY-SA 4.0), MorphyNet (CC BY-SA 3.0) and others: see wordkin's swedish/NOTICE.md" --graded ../internal/lang/sv/labels/links.tsv --graded ../internal/lang/sv/labels/families.tsv --corrections ../internal/lang/sv/corrections.txt --built-in-table ../stemmer/sv/sv.wkt -o swedish.wk

//go:embed swedish.wk
var file []byte

var load = query.BuiltIn("Swedish", file, sv.Table)

// Lexicon returns the built-in lexicon. Every call returns the same one, which needs no Close.
func Lexicon() *wordkin.Lexicon { return (*wordkin.Lexicon)(load()) }
