// Package portuguese holds wordkin's built-in Portuguese lexicon. Importing it adds
// about 4 MB to a program. NOTICE.md credits its sources.
//
// [Lexicon] opens it from the embedded file. Given a word such as trabalhador, it finds its kin, such as trabalhar.
package portuguese

import (
	_ "embed"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/stemmer/pt"
)

//go:generate go run ../cmd/wordkin build $DATA/pt/corpus --lang pt --fresh --forms $DATA/pt/dictionary.tsv.zst --lemmas 80000 --frequencies $DATA/pt/frequencies.tsv --vectors $DATA/pt/vectors.bin --candidates $DATA/morphynet/por.derivational.v1.tsv --min-count 150 --search-threshold 0.85 --compact --credit "LanguageTool's portuguese-pos-dict 1.2.0 (LGPL 2.1), wordfreq (CC BY-SA 4.0), MorphyNet (CC BY-SA 3.0) and others: see wordkin's portuguese/NOTICE.md" --graded ../internal/lang/pt/labels/links.tsv --graded ../internal/lang/pt/labels/families.tsv --corrections ../internal/lang/pt/corrections.txt --built-in-table ../stemmer/pt/pt.wkt -o portuguese.wk

//go:embed portuguese.wk
var file []byte

var load = query.BuiltIn("Portuguese", file, pt.Table)

// Lexicon returns the built-in lexicon. Every call returns the same one, which needs no Close.
func Lexicon() *wordkin.Lexicon { return (*wordkin.Lexicon)(load()) }
