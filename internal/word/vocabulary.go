package word

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// An ID is an entry's position in a Vocabulary.
type ID int32

// None stands for a word that is not in the vocabulary.
const None ID = -1

// Counted is an entry with its frequency, 0 where unknown or unseen.
type Counted struct {
	Entry
	Frequency float64
}

// A Form is one reading of a spelling: saw as a form of see. The shares of all readings of one spelling sum to 1, less
// those of the lexemes that are too rare to be entries.
type Form struct {
	Spelling string
	Entry    ID
	Share    float32
	// Frequency is how many tokens of this spelling went to this reading.
	Frequency float32
}

// CompareForms orders forms by spelling, and the readings of one spelling from the likeliest down.
func CompareForms(a, b Form) int {
	if order := strings.Compare(a.Spelling, b.Spelling); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Entry, b.Entry))
}

// FormsSpelled returns where the forms with just this spelling start and end, among forms that are sorted by spelling.
func FormsSpelled(forms []Form, spelling string) (start, end int) {
	start, _ = slices.BinarySearchFunc(forms, spelling, func(f Form, s string) int { return strings.Compare(f.Spelling, s) })
	for end = start; end < len(forms) && forms[end].Spelling == spelling; {
		end++
	}
	return start, end
}

// A Vocabulary numbers a set of entries. They are sorted by folded lemma, then
// lemma, part of speech and gender, so IDs do not depend on input order and
// look-ups need no index. It never changes, and goroutines may share it.
type Vocabulary struct{ entries []Counted }

// NewVocabulary sorts the entries and merges those that agree in lemma and
// part of speech, summing their frequencies. Nouns that share no gender stay
// apart (der Kiefer, die Kiefer). An untagged entry stays apart from a tagged one.
func NewVocabulary(entries []Counted) *Vocabulary {
	type keyed struct {
		key string
		Counted
	}
	sorted := make([]keyed, len(entries))
	for i, e := range entries {
		sorted[i] = keyed{Fold(e.Lemma), e}
	}
	slices.SortFunc(sorted, func(a, b keyed) int {
		if c := strings.Compare(a.key, b.key); c != 0 {
			return c
		}
		return cmp.Or(strings.Compare(b.Lemma, a.Lemma), cmp.Compare(a.POS, b.POS),
			cmp.Compare(a.Gender, b.Gender), cmp.Compare(a.Frequency, b.Frequency))
	})
	merged := make([]Counted, 0, len(sorted))
	for _, e := range sorted {
		if n := len(merged) - 1; n >= 0 && merged[n].Lemma == e.Lemma && merged[n].POS == e.POS && merged[n].Agrees(e.Entry) {
			merged[n].Gender |= e.Gender
			merged[n].Frequency += e.Frequency
			continue
		}
		merged = append(merged, e.Counted)
	}
	return &Vocabulary{merged}
}

// SortedVocabulary wraps entries that are already in a vocabulary's order.
func SortedVocabulary(entries []Counted) *Vocabulary { return &Vocabulary{entries} }

// VocabularyOf parses each word as an entry.
func VocabularyOf(words ...string) *Vocabulary {
	entries := make([]Counted, len(words))
	for i, w := range words {
		entries[i].Entry = Parse(w)
	}
	return NewVocabulary(entries)
}

// Len returns the number of entries.
func (v *Vocabulary) Len() int { return len(v.entries) }

// Entries returns all entries, indexed by ID. Callers must not change them.
func (v *Vocabulary) Entries() []Counted { return v.entries }

// Entry returns the entry numbered id.
func (v *Vocabulary) Entry(id ID) Entry { return v.entries[id].Entry }

// Lemma returns the entry's spelling.
func (v *Vocabulary) Lemma(id ID) string { return v.entries[id].Lemma }

// Frequency returns the entry's frequency, 0 where unknown or unseen.
func (v *Vocabulary) Frequency(id ID) float64 { return v.entries[id].Frequency }

// Name returns the entry as it is printed: govern_V, with a gender only where
// that alone tells two entries apart (Kiefer_Nm).
func (v *Vocabulary) Name(id ID) string {
	e := v.Entry(id)
	for _, near := range [2]ID{id - 1, id + 1} {
		if near >= 0 && int(near) < v.Len() && e.Gender != 0 && v.Lemma(near) == e.Lemma && v.Entry(near).POS == e.POS {
			return e.String() + e.Gender.String()[:1]
		}
	}
	return e.String()
}

// Spelled returns the half-open range of entries whose lemma is the given
// one, letter case aside.
func (v *Vocabulary) Spelled(lemma string) (first, end ID) {
	key := Fold(lemma)
	first = ID(sort.Search(v.Len(), func(i int) bool { return compareFolded(v.entries[i].Lemma, key) >= 0 }))
	for end = first; int(end) < v.Len() && compareFolded(v.Lemma(end), key) == 0; {
		end++
	}
	return first, end
}

// Homographs returns the half-open range of entries that are spelled as id is, letter case aside. It includes id.
func (v *Vocabulary) Homographs(id ID) (first, end ID) {
	first, end = id, id+1
	for first > 0 && strings.EqualFold(v.Lemma(first-1), v.Lemma(id)) {
		first--
	}
	for int(end) < v.Len() && strings.EqualFold(v.Lemma(end), v.Lemma(id)) {
		end++
	}
	return first, end
}

// Unordered returns two entries with the lower number first, as a key that is the same either way round.
func Unordered[T cmp.Ordered](a, b T) [2]T { return [2]T{min(a, b), max(a, b)} }

// Find returns the entries that query can mean, most frequent first: those
// that agree with its tags and are spelled exactly so or, if there are none,
// spelled so in another letter case.
func (v *Vocabulary) Find(query Entry) []ID {
	var exact, otherCase []ID
	for id, end := v.Spelled(query.Lemma); id < end; id++ {
		switch e := v.Entry(id); {
		case !e.Agrees(query):
		case e.Lemma == query.Lemma:
			exact = append(exact, id)
		default:
			otherCase = append(otherCase, id)
		}
	}
	if exact == nil {
		exact = otherCase
	}
	slices.SortStableFunc(exact, func(a, b ID) int { return cmp.Compare(v.Frequency(b), v.Frequency(a)) })
	return exact
}

// ID returns the first result of Find, or None.
func (v *Vocabulary) ID(query Entry) ID {
	if found := v.Find(query); found != nil {
		return found[0]
	}
	return None
}

// Exactly is like ID, but prefers an entry with exactly e's part of speech. For an untagged walk, ID may give the
// commoner walk_V, where Exactly gives the untagged entry if there is one.
func (v *Vocabulary) Exactly(e Entry) ID {
	found := v.Find(e)
	if found == nil {
		return None
	}
	return found[max(0, slices.IndexFunc(found, func(id ID) bool { return v.Entry(id).POS == e.POS }))]
}

// LemmasOf returns the entries that query is an inflected form of, likeliest first.
// The forms are sorted by spelling.
func (v *Vocabulary) LemmasOf(forms []Form, query Entry) []ID {
	folded := Fold(query.Lemma)
	first, size := utf8.DecodeRuneInString(folded)
	for _, spelling := range []string{query.Lemma, strings.ToLower(query.Lemma), strings.ToTitle(string(first)) + folded[size:]} {
		start, end := FormsSpelled(forms, spelling)
		var readings []Form
		for _, f := range forms[start:end] {
			if v.Entry(f.Entry).Agrees(query) {
				readings = append(readings, f)
			}
		}
		slices.SortStableFunc(readings, func(a, b Form) int { return cmp.Compare(b.Share, a.Share) })
		var ids []ID
		for _, reading := range readings {
			ids = append(ids, reading.Entry)
		}
		if ids != nil {
			return ids
		}
	}
	return nil
}

// Meanings returns the entries that query can mean as a lemma (see Find). If there are none, it returns those of which
// query is an inflected form, so governs gives govern_V.
func (v *Vocabulary) Meanings(forms []Form, query Entry) []ID {
	if ids := v.Find(query); ids != nil {
		return ids
	}
	return v.LemmasOf(forms, query)
}
