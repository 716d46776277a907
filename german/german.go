// Package german holds wordkin's built-in German lexicon. Importing it adds
// about 6 MB to a program. NOTICE.md credits its sources.
//
// [Lexicon] opens it from the embedded file. Given a word such as Käufer, it finds its kin, such as kaufen.
package german

import (
	_ "embed"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/stemmer/de"
)

//go:generate go run ../cmd/wordkin build $DATA/de/corpus --lang de --fresh --forms $DATA/de/dictionary.tsv.zst --lemmas 80000 --frequencies $DATA/de/frequencies.tsv --vectors $DATA/de/vectors.bin --candidates $DATA/morphynet/deu.derivational.v1.tsv --min-count 300 --search-threshold 0.85 --compact --credit "LanguageTool's german-pos-dict (CC BY-SA 4.0), wordfreq (CC BY-SA 4.0), MorphyNet (CC BY-SA 3.0) and others: see wordkin's german/NOTICE.md" --graded ../internal/lang/de/labels/links.tsv --graded ../internal/lang/de/labels/families.tsv --corrections ../internal/lang/de/corrections.txt --built-in-table ../stemmer/de/de.wkt -o german.wk

//go:embed german.wk
var file []byte

var load = query.BuiltIn("German", file, de.Table)

// Lexicon returns the built-in lexicon. Every call returns the same one, which needs no Close.
func Lexicon() *wordkin.Lexicon { return (*wordkin.Lexicon)(load()) }
