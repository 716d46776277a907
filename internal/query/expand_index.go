package query

import (
	"cmp"
	"sync"
	"unicode"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/learn"
	"wordkin.example/wordkin/internal/space"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

// once is the frequency from which a word counts as seen. It is below 1 because one token may be shared among several readings.
const once = 0.25

// lastAlphabetic is where the Latin, Greek and Cyrillic letters end.
const lastAlphabetic = 0x530

// An Expander says what a query word should match in an index that is keyed at one level. Goroutines may share it.
type Expander struct {
	lexicon *Lexicon
	words   *word.Vocabulary
	table   *table.Table
	level   table.Level
	space   *space.Space

	// keys holds the keys of the entries and of the corpus's rare compounds, by their text without letter case. keyOf holds
	// each entry's key, by the entry's number.
	keys  map[string]*key
	keyOf []*key
	// ownsKey is false for an entry that has another word's key only because they are spelled alike. The adjective left is
	// one: its key is leave.
	ownsKey []bool
	// heads holds the words that known compounds end in, by their lemma without letter case.
	heads map[string]head
	// fewCompounds says that the language seldom writes a compound as one word.
	fewCompounds bool
	// alphabet has the letters that a typo may have left out.
	alphabet []rune
	// tokens is the sum of the keys' frequencies.
	tokens float32
	// lookalikes is nil unless the lexicon was built with no dictionary.
	lookalikes *lookalikes
	searches   sync.Pool
}

// A key is a term of the user's index.
type key struct {
	text      string
	frequency float32
	// entry is the commonest entry that has this key, or word.None.
	entry word.ID
	// compounds are those that have a part with this key. The ones that end in that part come before the ones that start
	// with it, and within each group the commonest come first.
	compounds []compound
	// apart holds the keys that this one must never be expanded to, because a correction or a label keeps them apart.
	apart []*key
}

// A lexeme is a word with its number, which is word.None if it is no entry.
type lexeme struct {
	word.Entry
	id word.ID
}

func newExpander(l *Lexicon, level table.Level) (*Expander, error) {
	x := &Expander{lexicon: l, words: l.data.Vocabulary, level: level, keys: map[string]*key{}}
	t, tableErr := l.table()
	vectors, spaceErr := l.data.Space()
	attested, formsErr := l.attested()
	_, ratesErr := l.cellRates()
	corrections, err := l.corrections()
	if err := cmp.Or(tableErr, spaceErr, formsErr, ratesErr, err); err != nil {
		return nil, err
	}
	x.table, x.space, x.fewCompounds = t, vectors, lang.Of(l.data.Manifest.Language).Compounds.Few
	for id, e := range x.words.Entries() {
		spelling, isOwn := x.spellingWithKey(word.ID(id), attested)
		k := x.addKey(spelling)
		x.ownsKey = append(x.ownsKey, isOwn)
		if k.entry == word.None || e.Frequency > x.words.Frequency(k.entry) {
			k.entry = word.ID(id)
		}
		k.frequency, x.tokens, x.keyOf = k.frequency+float32(e.Frequency), x.tokens+float32(e.Frequency), append(x.keyOf, k)
	}
	for letter := range rune(lastAlphabetic) {
		if unicode.IsLower(letter) && t.Words.MayUse(letter) {
			x.alphabet = append(x.alphabet, letter)
		}
	}
	keepApart := func(a, b *key) { a.apart, b.apart = append(a.apart, b), append(b.apart, a) }
	for a, b := range corrections.Pairs(family.Apart) {
		keepApart(x.addKey(a.Lemma), x.addKey(b.Lemma))
	}
	for _, pair := range l.data.Apart {
		keepApart(x.keyOf[pair[0]], x.keyOf[pair[1]])
	}
	if !t.Compounding.Tagged {
		x.lookalikes = newLookalikes(x, attested)
	}
	x.searches.New = func() any { return newSearch(x) }
	return x, x.indexCompounds()
}

// spellingWithKey returns the spelling to look up in order to find an entry's key. That is its lemma, unless the lemma is
// mostly read as another word. Saw has the key see, so for the tool we look up saws. If the entry has no spelling of its
// own, as with the adjective left, it returns the lemma and isOwn is false.
func (x *Expander) spellingWithKey(id word.ID, attested graph.Groups[word.Form]) (spelling string, isOwn bool) {
	lemma, forms := x.words.Lemma(id), attested.Of(int32(id))
	if x.table.IsLemmaKey(word.Fold(lemma)) {
		return lemma, true
	}
	for _, f := range forms {
		if x.table.IsLemmaKey(word.Fold(f.Spelling)) && f.Share > 0.5 {
			return f.Spelling, true
		}
	}
	return lemma, false
}

// keyFor returns the key of any word. It is made afresh if the lexicon has no word with that key.
func (x *Expander) keyFor(w string) *key {
	text := x.table.Key(w, x.level)
	if k := x.keys[word.Fold(text)]; k != nil {
		return k
	}
	return &key{text: text, entry: word.None}
}

// addKey is like keyFor, but also stores a new key. Only call it while the Expander is being made, since goroutines share
// the map afterwards.
func (x *Expander) addKey(w string) *key {
	k := x.keyFor(w)
	x.keys[word.Fold(k.text)] = k
	return k
}

// keyOfLexeme returns the key of a lexeme, which need not be an entry.
func (x *Expander) keyOfLexeme(l lexeme) *key {
	if l.id == word.None {
		return x.keyFor(l.Lemma)
	}
	return x.keyOf[l.id]
}

// isSeen reports whether the corpus has an entry. Without a corpus, every entry counts.
func (x *Expander) isSeen(id word.ID) bool { return x.words.Frequency(id) >= once || x.tokens < once }

// idf estimates a key's inverse document frequency, as if its tokens fell at random into documents of a hundred words.
func (x *Expander) idf(k *key) float32 {
	const length, fewestDocuments = 100, 100
	perDocument := max(k.frequency, 1) / max(x.tokens/length, fewestDocuments)
	return learn.Ln(1.1 + 1/(perDocument*(1+perDocument/2)))
}
