package inflect

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/word"
)

// A spelling can be a lemma and a form of another word at once, and we must pick one reading. We compare the counts of
// the two readings, but first weigh the lemma's:
//
//   - Ground is a noun and the past of grind. The noun has another form in use, grounds, which must not end up with
//     grind. So the noun's count is multiplied by lemmaWeight.
//   - Years and published have no other form in use, so the dictionary has most likely listed one word twice. Their
//     counts as lemmas are divided by lemmaWeight.
//   - The count stays as it is if the lemma's other forms are in use but belong to other words too. It also stays for
//     an adverb or a function word, from which we expect no other forms.
//
// A lemma's other forms are in use if together they have minInflectedShare of its own count.
const (
	lemmaWeight       = 4
	minInflectedShare = 0.01
)

// A Spelling is a word without its letter case, and the entry that it is read as where there is no context.
type Spelling struct {
	Folded string
	// Written is the form as it is spelled. Folding may lose more than capitals, such as the final ς of λόγος.
	Written   string
	Entry     word.ID
	Frequency float64
	// Others are the readings that lost.
	Others []word.ID
}

// FindSpelling searches the result of Choose for a folded word. It returns the place where the word is, or would be.
func FindSpelling(spellings []Spelling, folded string) (i int, found bool) {
	return slices.BinarySearchFunc(spellings, folded, func(s Spelling, f string) int { return cmp.Compare(s.Folded, f) })
}

// An Overlap records that a spelling was read as a lemma, although it is also a form of another word: ground as the noun,
// and not as the past of grind.
type Overlap struct {
	Lemma, Other word.ID
	// Share is the part of the spelling's tokens that are the other word's.
	Share float32
	// Inflects says that the lemma has forms of its own in use.
	Inflects bool
}

type chooser struct {
	words   *word.Vocabulary
	related func(a, b word.ID) bool
	// inflected gives, by entry, the total frequency of its forms other than the lemma.
	inflected []float64
	// alone is like inflected, but counts only the forms whose tokens nearly all belong to the entry.
	alone []float64
	// follows maps a lemma to the word that its spelling was given to as a regular form. If meeting is read as a form of
	// meet, then meetings must go to meet too.
	follows  map[word.ID]word.ID
	overlaps []Overlap
}

// A choice is one reading that a spelling could be given.
type choice struct {
	folded, written string
	entry           word.ID
	frequency       float64
	isLemma         bool
}

// Choose gives every lemma and form the one reading that a stemmer uses, and returns the spellings sorted. That is
// mostly the commonest reading; lemmaOrForm and keepParadigmsTogether make the exceptions.
//
// Entries that are spelled alike, such as walk_N and walk_V, are treated as one: lead gives, for each entry, the one
// that stands for it. related says whether two leads may be kin.
func Choose(words *word.Vocabulary, forms []word.Form, lead []word.ID, related func(a, b word.ID) bool) ([]Spelling, []Overlap) {
	c := &chooser{words: words, related: related, inflected: make([]float64, words.Len()),
		alone: make([]float64, words.Len()), follows: map[word.ID]word.ID{}}
	all := make([]choice, 0, len(forms)+words.Len())
	hasForms := make([]bool, words.Len())
	for _, f := range forms {
		folded := word.Fold(f.Spelling)
		one := choice{folded, f.Spelling, lead[f.Entry], float64(f.Frequency), folded == word.Fold(words.Lemma(f.Entry))}
		all, hasForms[f.Entry] = append(all, one), true
		if !one.isLemma {
			c.inflected[one.entry] += one.frequency
			c.alone[one.entry] += one.frequency * float64(learn.Indicator(f.Share > 0.8))
		}
	}
	for id, e := range words.Entries() {
		if hasForms[id] {
			e.Frequency = 0 // its forms carry it
		}
		all = append(all, choice{word.Fold(e.Lemma), e.Lemma, lead[id], e.Frequency, true})
	}
	slices.SortFunc(all, func(a, b choice) int {
		if a.folded != b.folded {
			return cmp.Compare(a.folded, b.folded)
		}
		return cmp.Or(cmp.Compare(a.entry, b.entry), cmp.Compare(b.frequency, a.frequency), cmp.Compare(b.written, a.written))
	})

	var spellings []Spelling
	var rivals []choice
	doubts := map[int][]choice{}
	for i, one := range all {
		if n := len(rivals) - 1; n >= 0 && rivals[n].entry == one.entry {
			rivals[n].frequency += one.frequency
		} else {
			rivals = append(rivals, one)
		}
		if i+1 == len(all) || all[i+1].folded != one.folded {
			if spellings = append(spellings, c.choose(rivals)); len(rivals) > 1 {
				doubts[len(spellings)-1] = slices.Clone(rivals)
			}
			rivals = rivals[:0]
		}
	}
	c.keepParadigmsTogether(spellings, doubts)
	for i, s := range spellings {
		if target, ok := c.follows[s.Entry]; ok {
			spellings[i].Entry = target
		}
	}
	return spellings, c.overlaps
}

// keepParadigmsTogether keeps a form with its lemma where two words share both. French parties is the plural of the noun
// partie, and both spellings are participles of partir too. Whichever word partie was given to gets parties as well, so
// that a search for the singular finds the plural. doubts has the readings of each spelling that has several.
func (c *chooser) keepParadigmsTogether(spellings []Spelling, doubts map[int][]choice) {
	const leastShare = 0.2
	find := func(id word.ID) Spelling {
		i, _ := FindSpelling(spellings, word.Fold(c.words.Lemma(id)))
		return spellings[i]
	}
	moved := map[int]word.ID{}
	for i, rivals := range doubts {
		s := spellings[i]
		if slices.ContainsFunc(rivals, func(x choice) bool { return x.isLemma }) {
			continue
		}
		slices.SortStableFunc(rivals, func(a, b choice) int { return cmp.Compare(b.frequency, a.frequency) })
		first, second := rivals[0], rivals[1]
		if c.words.Entry(first.entry).POS == word.Other {
			continue
		}
		lemma := find(second.entry)
		if second.frequency >= leastShare*s.Frequency && lemma.Entry == second.entry && slices.Contains(lemma.Others, first.entry) {
			moved[i] = second.entry
		} else if lemma := find(first.entry); lemma.Entry == second.entry {
			moved[i] = second.entry
		}
	}
	for i, entry := range moved {
		s := &spellings[i]
		if at := slices.Index(s.Others, entry); at >= 0 {
			s.Entry, s.Others[at] = entry, s.Entry
		}
	}
}

// choose picks one of a spelling's readings. A tie goes to the commoner entry, and then to the shorter lemma.
func (c *chooser) choose(rivals []choice) Spelling {
	length := func(x choice) int { return utf8.RuneCountInString(c.words.Lemma(x.entry)) }
	likelier := func(a, b choice) int {
		return cmp.Or(cmp.Compare(a.frequency, b.frequency),
			cmp.Compare(c.words.Frequency(a.entry), c.words.Frequency(b.entry)), cmp.Compare(length(b), length(a)))
	}
	best := slices.MaxFunc(rivals, likelier)
	if i := slices.IndexFunc(rivals, func(x choice) bool { return x.isLemma }); i >= 0 && len(rivals) > 1 {
		best = c.lemmaOrForm(rivals[i], slices.MaxFunc(slices.Delete(slices.Clone(rivals), i, i+1), likelier))
	}
	chosen := Spelling{Folded: best.folded, Written: best.written, Entry: best.entry}
	for _, rival := range rivals {
		chosen.Frequency += rival.frequency
		if rival.entry != best.entry {
			chosen.Others = append(chosen.Others, rival.entry)
		}
	}
	return chosen
}

// lemmaOrForm decides a spelling that is both a lemma and a form of another word, by the weights that are described at
// lemmaWeight. A regular form only has to be the commoner reading to win. We call a form regular if it is longer than
// its lemma and keeps all of it but perhaps the last letter, as meeting does with meet.
func (c *chooser) lemmaOrForm(lemma, form choice) choice {
	weight, inflects := 1.0/lemmaWeight, c.inflected[lemma.entry] >= minInflectedShare*lemma.frequency
	if c.alone[lemma.entry] >= minInflectedShare*lemma.frequency {
		weight = lemmaWeight
	} else if pos := c.words.Entry(lemma.entry).POS; inflects || pos == word.Adverb || pos == word.Other {
		weight = 1
	}
	other := word.Fold(c.words.Lemma(form.entry))
	_, last := utf8.DecodeLastRuneInString(other)
	regular := strings.HasPrefix(lemma.folded, other[:len(other)-last]) && len(other) < len(lemma.folded)
	if form.frequency > weight*lemma.frequency || form.frequency > lemma.frequency && regular {
		// The verb buchen is spelled like the plural of Buche. It keeps its other forms, since gebucht has nothing to do with a beech.
		isStranger := c.words.Entry(lemma.entry).POS == word.Verb && c.alone[lemma.entry] > 0 && !c.related(lemma.entry, form.entry)
		if regular && !isStranger {
			c.follows[lemma.entry] = form.entry
		}
		return form
	}
	c.overlaps = append(c.overlaps,
		Overlap{lemma.entry, form.entry, float32(form.frequency / max(form.frequency+lemma.frequency, 1e-9)), inflects})
	return lemma
}
