package wordkin

import "wordkin.example/wordkin/internal/build"

// Options name the inputs and settings of Build. Each input is optional, as
// long as one of them has words. Paths may name compressed files, and one may
// be "-" for standard input. docs/inputs.md describes the files.
type Options struct {
	// Text lists the corpus: files and folders of raw text, HTML, TEI, CoNLL-U,
	// vertical text or counts. Field names the text in JSON Lines and CSV documents.
	Text  []string
	Field string
	// Words is a word list. Without it or Links, the corpus supplies the words.
	Words string
	// Forms is a table of inflected forms with their lemmas, and optionally their features.
	Forms string
	// Lemmas, if above 0, is how many of the lemmas of Forms become entries and get a family, the commonest first.
	// The others keep their forms and keys. The default is all.
	Lemmas int
	// Frequencies is a list of spellings with their counts in some larger text. They
	// are added to those of Text, and a common one that Text lacks becomes a word.
	Frequencies string
	// Hunspell is a spelling dictionary's .dic file, with its .aff beside it. It is
	// evidence on which spellings are forms of one word, and the lexicon keeps a copy.
	Hunspell string
	// Columns say what the columns of tables hold, in place of a header. Each is a list such as
	// "lemma,form" or "-,lemma,frequency", and holds for the table whose columns it names.
	Columns []string
	// Vectors is a word2vec, fastText or GloVe file. If there is a corpus too, each link is judged by both. Otherwise the
	// vectors stand in for one.
	Vectors string
	// WordNet is a folder with WordNet's database. It supplies English words,
	// forms and text, and its definitions weigh on each link.
	WordNet string
	// Background is a lexicon whose families the words are joined into.
	Background *Lexicon
	// KeepKeys is an earlier lexicon, whose keys the new one keeps at every level, so that an index stays valid.
	// That holds for every word that either knows and every word of Text. The new one takes over its corrections,
	// unless Corrections is set. Only the lines that then differ can change a key, which Summary counts.
	KeepKeys *Lexicon

	// Links is a file of links. Rules is a rule file, or the code of a language with built-in rules, such as "de".
	// Without either or a Background, links are discovered.
	Links, Rules string
	// Candidates is a file of links too, but it adds no words. Its links join words that are entries anyway,
	// and compete with those of the rules and of discovery.
	Candidates string
	// Discover adds discovered links to the others. Discovery is "joint" (the
	// default) or "hathout".
	Discover  bool
	Discovery string

	// Model is a file that Train wrote. Labels is a file of labelled pairs to
	// train on. Without either, the built-in model judges the links.
	Model, Labels string
	// Validation is how Labels are learned: "boosted" (the default) or "paper".
	Validation string
	// Threshold is the cohesion that holds a coherent family together, above 0
	// and up to 1. The default is the Background's, or DefaultThreshold.
	Threshold float64
	// KeyThreshold is a higher cohesion for a Stemmer's families, whose links
	// nobody sees. The default is the Background's, or Threshold.
	KeyThreshold float64
	// SearchThreshold is the probability that a link needs for LevelSearch to follow it.
	// The default is the Background's, or 0.7.
	SearchThreshold float64
	// Corrections is a file of words to join and to keep apart.
	Corrections string

	// MinCount is how often a word of the corpus must occur to become an entry.
	// The default grows with the corpus, from 1.
	MinCount int
	// Memory is roughly the most bytes to use. The default is no limit.
	Memory int64
	// Compact keeps coarser vectors, for a much smaller file.
	Compact bool
	// Credits name the sources. The lexicon keeps them, as do those built on it.
	Credits []string
	// Encoding is that of files that are not UTF-8, such as "windows-1252".
	Encoding string
	// Seed drives everything random. The default is 1.
	Seed uint64
}

// Paths returns every input that o names.
func (o Options) Paths() []string { return o.internal().Paths() }

func (o Options) internal() build.Options {
	b := build.Options{
		Text: o.Text, Field: o.Field, Words: o.Words, Forms: o.Forms, Hunspell: o.Hunspell, Vectors: o.Vectors, WordNet: o.WordNet,
		Links: o.Links, Candidates: o.Candidates, Rules: o.Rules, Discover: o.Discover, Discovery: o.Discovery,
		Model: o.Model, Labels: o.Labels, Validation: o.Validation, Corrections: o.Corrections,
		Threshold: o.Threshold, KeyThreshold: o.KeyThreshold, SearchThreshold: o.SearchThreshold,
		MinCount: o.MinCount, Memory: o.Memory, Compact: o.Compact, Encoding: o.Encoding, Seed: o.Seed,
		Lemmas: o.Lemmas, Columns: o.Columns, Frequencies: o.Frequencies, Credits: o.Credits,
	}
	if o.Background != nil {
		b.Background = o.Background.data()
	}
	if o.KeepKeys != nil {
		b.KeepKeys = o.KeepKeys.data()
	}
	return b
}
