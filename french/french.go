// Package french holds wordkin's built-in French lexicon. Importing it adds
// about 5 MB to a program. NOTICE.md credits its sources.
//
// [Lexicon] opens it from the embedded file. Given a word such as chanteur, it finds its kin, such as chanter.
package french

import (
	_ "embed"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/stemmer/fr"
)

//go:generate go run ../cmd/wordkin build $DATA/fr/corpus --lang fr --fresh --forms $DATA/fr/dictionary.tsv.zst --lemmas 80000 --frequencies $DATA/fr/frequencies.tsv --vectors $DATA/fr/vectors.bin --candidates $DATA/morphynet/fra.derivational.v1.tsv --min-count 150 --search-threshold 0.85 --compact --credit "LanguageTool's french-pos-dict 0.7 (MPL 2.0), wordfreq (CC BY-SA 4.0), MorphyNet (CC BY-SA 3.0) and others: see wordkin's french/NOTICE.md" --graded ../internal/lang/fr/labels/links.tsv --graded ../internal/lang/fr/labels/families.tsv --corrections ../internal/lang/fr/corrections.txt --built-in-table ../stemmer/fr/fr.wkt -o french.wk

//go:embed french.wk
var file []byte

var load = query.BuiltIn("French", file, fr.Table)

// Lexicon returns the built-in lexicon. Every call returns the same one, which needs no Close.
func Lexicon() *wordkin.Lexicon { return (*wordkin.Lexicon)(load()) }
