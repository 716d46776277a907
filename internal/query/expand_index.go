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

	// keys has those of the entries and of the corpus's rare compounds, without letter case. keyOf has each entry's.
	keys  map[string]*key
	keyOf []*key
	// ownsKey is false for an entry that has another word's key only because they are spelled alike.
	ownsKey []bool
	// heads are by lemma, without letter case.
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
	// entry is the commonest that has the key, or word.None.
	entry word.ID
	// compounds have a part with this key. Those that it is the head of come first, and then the commonest.
	compounds []compound
	// apart has the keys that corrections and labels keep from this one.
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

// spellingWithKey returns a spelling that has an entry's key. That is its lemma, unless the lemma is mostly read as another
// word: saw has the key see, so saws stands for the tool. The adjective left has no spelling of its own at all.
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

// addKey is keyFor while the index is being made.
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
