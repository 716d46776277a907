package corpus

import (
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

// A text has most words in several letter cases. The one with the most evidence is the word's usual spelling. Another is
// a word of its own, as Bill may be beside bill, if it has at least this share of the evidence. A capitalised spelling
// needs more than a lower-case one, since titles and emphasis capitalise any word, whereas lower case is seldom an
// accident.
const (
	ownCapitalised = 0.2
	ownLowerCase   = 0.05
)

// evidence measures how strongly the text suggests that s is a word's usual letter case. A token in mid-sentence counts
// fully, one beside another capitalised word counts little, and one that opens a sentence hardly at all.
func (s seenType) evidence() float64 {
	weak := float64(s.counts[inTitle])/8 + float64(s.counts[opening])/1024
	strong := float64(s.counts[inside])
	if word.InCapitals(s.text) { // a few tokens in capitals may be mere emphasis, so it takes many to count fully
		return strong*strong/(strong+20) + weak/128
	}
	return strong + weak
}

// A usual is a spelling that the tokens in other letter cases count towards: house, for House and HOUSE.
type usual struct {
	form     int32
	spelling string
	evidence float64
}

// resolveCase decides which spellings of a group are words, and makes a unit for each type that says which of those its
// tokens count towards. Of house, House and HOUSE only house is a word, while essen and Essen both are.
//
// A group can also hold words that differ by more than case, such as Maße and Masse. Those are settled one after
// another. Last come the spellings whose capitals may hide a letter, such as MASSE, which can then count towards either.
func (t *unitTable) resolveCase(group []seenType) {
	var known []usual
	for _, f := range t.cased[group[0].key] {
		u := usual{form: f, spelling: t.Spellings[f].Text}
		if i := slices.IndexFunc(group, func(s seenType) bool { return s.text == u.spelling }); i >= 0 {
			u.evidence = group[i].evidence()
		}
		known = append(known, u)
	}
	all := slices.Clone(known)
	sets := splitByFold(group)
	for _, lossy := range []bool{false, true} {
		for _, set := range sets {
			if mayHideLetter(set) != lossy {
				continue
			}
			usuals := slices.DeleteFunc(slices.Clone(known), func(u usual) bool { return word.Fold(u.spelling) != word.Fold(set[0].text) })
			if len(usuals) == 0 && lossy {
				usuals = slices.Clone(all)
			}
			for _, s := range t.ownWords(set, len(usuals) > 0) {
				if !slices.ContainsFunc(usuals, func(u usual) bool { return u.spelling == s.text }) {
					common := groupTotal(set) >= t.MinCount || len(all) == 0 && groupTotal(group) >= t.MinCount
					u := usual{t.addSpelling(s.text, common && word.IsWordLike(s.text)), s.text, s.evidence()}
					usuals, all = append(usuals, u), append(all, u)
				}
			}
			for _, s := range set {
				t.add(s.text, unit{targets: shareAmong(usuals, s), opening: float64(s.counts[opening]) / float64(max(1, s.counts.total()))})
			}
		}
	}
}

// splitByFold returns the sets of spellings that differ in case alone, the commonest first.
func splitByFold(group []seenType) [][]seenType {
	if len(group) == 1 {
		return [][]seenType{group}
	}
	var sets [][]seenType
	for _, s := range group {
		if i := slices.IndexFunc(sets, func(set []seenType) bool { return word.Fold(set[0].text) == word.Fold(s.text) }); i >= 0 {
			sets[i] = append(sets[i], s)
		} else {
			sets = append(sets, []seenType{s})
		}
	}
	slices.SortStableFunc(sets, func(a, b []seenType) int { return int(groupTotal(b) - groupTotal(a)) })
	return sets
}

// mayHideLetter reports whether the capitals of every spelling in set leave its small letters in doubt. That is so for a
// word in capitals, whose SS may be ß. It is also so for one such as Işık that starts with I, which may be Turkish ı,
// and is seldom seen in mid-sentence.
func mayHideLetter(set []seenType) bool {
	return !slices.ContainsFunc(set, func(s seenType) bool {
		return !word.InCapitals(s.text) && (!strings.HasPrefix(s.text, "I") || 2*s.counts[inside] > s.counts.total())
	})
}

// ownWords returns the spellings in set that are words of their own: the one with the most evidence, and any other in
// real use in mid-sentence. If the word already has a usual spelling, known is set. Only a lower-case spelling can then
// be added, and the capitalised ones count towards the usual spelling.
func (t *unitTable) ownWords(set []seenType, known bool) (own []seenType) {
	total, best := 0.0, 0
	for i, s := range set {
		if total += s.evidence(); s.evidence() > set[best].evidence() {
			best = i
		}
	}
	for i, s := range set {
		lower, needed := !word.HasCapital(s.text), ownCapitalised
		if lower {
			needed = ownLowerCase
		}
		inUse := s.counts[inside] >= max(2, t.MinCount) && s.evidence() >= needed*total
		if !known && (i == best || inUse) || known && inUse && lower && t.anyLowerCase {
			own = append(own, s)
		}
	}
	return own
}

// shareAmong divides the tokens of one spelling among the usual spellings. A usual spelling keeps its own tokens, except
// those that open a sentence, where a capital proves nothing. All other tokens are divided in proportion to the evidence.
func shareAmong(usuals []usual, s seenType) []target {
	if len(usuals) == 1 {
		return []target{{usuals[0].form, 1}}
	}
	unsure := 1.0
	if slices.ContainsFunc(usuals, func(u usual) bool { return u.spelling == s.text }) {
		unsure = float64(s.counts[opening]) / float64(max(1, s.counts.total()))
	}
	weight := func(u usual) float64 {
		if word.InCapitals(u.spelling) && !word.InCapitals(s.text) {
			return 1e-9
		}
		return u.evidence + 1e-2
	}
	total := 0.0
	for _, u := range usuals {
		total += weight(u)
	}
	var targets []target
	for _, u := range usuals {
		share := unsure * weight(u) / total
		if u.spelling == s.text {
			share += 1 - unsure
		}
		if share > 1e-6 {
			targets = append(targets, target{u.form, share})
		}
	}
	return targets
}
