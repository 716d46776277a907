package validate

import (
	"cmp"
	"maps"
	"slices"
)

const (
	fingerprintSize  = 300
	sampledSpellings = 4096
	// sameLanguage is the overlap from which two fingerprints are of one language.
	// French and English, which share much of their vocabulary, reach 0.6.
	sameLanguage = 0.7
)

// A fingerprint is the commonest letter triples of a vocabulary, sorted. The ends of a word count as letters, so walk
// has ^wa, wal, alk and lk$. A model uses fingerprints to recognise a language that the user has not declared, and can
// then apply what it has learned about that language's affixes.
type fingerprint []string

func (e *Evidence) spellings() [][]rune {
	var spellings [][]rune
	for _, entry := range spread(e.Vocabulary.Entries(), sampledSpellings) {
		spellings = append(spellings, bareLetters(entry.Lemma))
	}
	return spellings
}

func fingerprintOf(spellings [][]rune) fingerprint {
	counts := map[string]int{}
	for _, spelling := range spellings {
		padded := slices.Concat([]rune{'^'}, spelling, []rune{'$'})
		for i := 3; i <= len(padded); i++ {
			counts[string(padded[i-3:i])]++
		}
	}
	triples := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	triples = triples[:min(len(triples), fingerprintSize)]
	slices.Sort(triples)
	return triples
}

func (f fingerprint) overlap(other fingerprint) float64 {
	shared := 0
	for _, triple := range f {
		if _, found := slices.BinarySearch(other, triple); found {
			shared++
		}
	}
	return float64(shared) / fingerprintSize
}

// language returns the lexicon's declared language. If there is none, it returns the known language whose fingerprint
// best matches the vocabulary, or "" if none is close enough.
func (e *Evidence) language(known map[string]fingerprint) string {
	if e.Language != "" || len(known) == 0 {
		return e.Language
	}
	own, best, most := fingerprintOf(e.spellings()), "", sameLanguage
	for _, name := range slices.Sorted(maps.Keys(known)) {
		if overlap := own.overlap(known[name]); overlap > most {
			best, most = name, overlap
		}
	}
	return best
}
