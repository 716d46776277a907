package corpus

import (
	"context"
	"encoding/binary"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/word"
)

// A unit is a type that is counted, with what its tokens count towards. For an untagged type that is one or more usual
// spellings: the tokens of House go to house. For a tagged type it is one element of Text.Tagged.
type unit struct {
	targets []target
	tagged  int32   // its index in Text.Tagged, if it has no targets
	count   int64   // set by mapTypes
	opening float64 // the share of its tokens that open a sentence
}

// A target is a spelling that gets a share of a unit's tokens.
type target struct {
	spelling int32
	share    float64
}

// A unitTable decides what each type counts towards.
type unitTable struct {
	*Text
	units  []unit
	byText map[string]int32
	// cased lists the known spellings for each case key, as indexes of Spellings.
	cased map[string][]int32
	// anyLowerCase says that some known spelling has no capital. If none is, the user's list is all in capitals or title
	// case.
	anyLowerCase bool
	// notWords are the tagger's lemmas that cannot be entries.
	notWords map[string]bool
}

func newUnitTable(text *Text, known []string) *unitTable {
	t := &unitTable{Text: text, cased: make(map[string][]int32, len(known)), notWords: map[string]bool{}}
	for _, spelling := range known {
		t.addKnown(spelling)
	}
	return t
}

func (t *unitTable) addKnown(spelling string) {
	key := caseKey(spelling)
	if !slices.ContainsFunc(t.cased[key], func(s int32) bool { return t.Spellings[s].Text == spelling }) {
		t.cased[key] = append(t.cased[key], t.addSpelling(spelling, false))
		t.Spellings[len(t.Spellings)-1].Known = true
		t.anyLowerCase = t.anyLowerCase || !word.HasCapital(spelling)
	}
}

func (t *unitTable) addSpelling(spelling string, common bool) int32 {
	t.Spellings = append(t.Spellings, Spelling{Text: spelling, Common: common})
	return int32(len(t.Spellings) - 1)
}

func (t *unitTable) add(text string, un unit) {
	t.byText[text] = int32(len(t.units))
	t.units = append(t.units, un)
}

// resolve makes units of the types that are common enough, or known.
func (t *unitTable) resolve(seen *tally) {
	size := 5 * (len(seen.raw) + len(seen.tagged)) / 4
	t.byText, t.units = make(map[string]int32, size), make([]unit, 0, size)
	// Tagged tokens go first, because their forms and lemmas become known spellings for the untagged ones.
	for _, group := range slices.DeleteFunc(slices.Clone(seen.tagged), func(group []seenType) bool {
		return groupTotal(group) < seen.floor && t.cased[group[0].key] == nil
	}) {
		for _, s := range group {
			t.addTagged(s)
		}
	}
	for _, group := range seen.raw {
		total, known := groupTotal(group), t.cased[group[0].key] != nil
		if known || total >= seen.floor && word.IsWordLike(group[0].text) && !isUnspaced(group[0].text) && t.standsWhole(group, seen) {
			t.resolveCase(group)
		}
	}
}

func (t *unitTable) addTagged(s seenType) {
	token, _ := parseTagged(s.text)
	known := t.cased[s.key] != nil
	headword := token.headword()
	if !known && !isWordOrPhrase(headword) {
		t.notWords[headword] = true
		return
	}
	if parts := compoundParts(token.form, token.lemma); parts != nil && !strings.Contains(headword, " ") {
		t.Compounds = append(t.Compounds, Compound{word.Entry{Lemma: headword, POS: token.POS}, parts})
	}
	if token.lemma != "" {
		token.lemma = headword
	}
	t.add(s.text, unit{tagged: int32(len(t.Tagged))})
	t.Tagged = append(t.Tagged, Tagged{Form: token.form, Lemma: token.lemma, Tag: token.Tag, Cell: token.cell, Count: s.counts.total()})
	if token.lemma != "" || !known {
		t.addKnown(headword)
		t.addKnown(word.CasedLike(token.form, headword))
	}
}

// isWordOrPhrase reports whether a tagger's lemma can be an entry. It may be several words, joined by spaces or
// underscores.
func isWordOrPhrase(s string) bool {
	isNoWord := func(piece string) bool { return !word.IsWordLike(piece) }
	return utf8.RuneCountInString(s) <= word.MaxLength && !slices.ContainsFunc(strings.Split(strings.ReplaceAll(s, "_", " "), " "), isNoWord)
}

// standsWhole reports whether a word with a hyphen or an apostrophe should count as one word, and not as its pieces. It
// does if it is commoner than its longest piece is alone, as don't and Baden-Württemberg are. If that piece is a known
// word, the whole must also occur 20 times. A name such as D'Arcy stays whole regardless.
func (t *unitTable) standsWhole(group []seenType, seen *tally) bool {
	const beyondChance = 20
	host := ""
	for _, piece := range appendPieces(nil, group[0].key) {
		host = longer(host, piece)
	}
	total := groupTotal(group)
	if host == "" || host == group[0].key || slices.ContainsFunc(group, func(s seenType) bool {
		return isPrefixedName(s.text) && 2*s.counts[opening] < s.counts.total() && 2*s.counts.total() > total
	}) {
		return true
	}
	i, found := slices.BinarySearchFunc(seen.raw, host, compareKey)
	if found && groupTotal(seen.raw[i]) >= total {
		return false
	}
	return t.cased[host] == nil || total >= beyondChance
}

// mapTypes looks up the unit of each type in each part, and adds the type's count to that unit. A type such as l'homme
// that has no unit of its own gets those of its pieces.
//
// It stores the result for concordance.layOut, as varints. For each type there is its count, its number of pieces, and
// for each piece the index of its unit plus 1, or 0 if it has none.
func (t *tokenised) mapTypes(ctx context.Context, units *unitTable) error {
	return t.eachTypeList(ctx, func(p *storedPart, types []byte) (err error) {
		var encoded []byte
		var pieces []string
		for text, counts := range typesOf(types) {
			pieces = pieces[:0]
			u, found := units.byText[text]
			if _, tagged := parseTagged(text); !found && !tagged {
				pieces = appendPieces(pieces, text)
			}
			encoded = binary.AppendUvarint(encoded, uint64(counts.total()))
			encoded = binary.AppendUvarint(encoded, uint64(max(1, len(pieces))))
			for i := range max(1, len(pieces)) {
				if len(pieces) > 0 {
					u, found = units.byText[pieces[i]]
				}
				if !found {
					encoded = append(encoded, 0)
					continue
				}
				atomic.AddInt64(&units.units[u].count, counts.total())
				encoded = binary.AppendUvarint(encoded, uint64(u)+1)
			}
		}
		p.units, err = t.store.put(encoded)
		return err
	})
}
