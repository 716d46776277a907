package wordkin

import "wordkin.example/wordkin/internal/build"

// Options name the inputs and settings of Build. Each input is optional, as
// long as one of them has words. Paths may name compressed files, and one may
// be "-" for standard input. docs/inputs.md describes the files.
type Options struct {
	// Text lists the corpus: files and folders of raw text, HTML, TEI, CoNLL-U or vertical text, or files that [Count]
	// wrote. Field names the field or column that holds the text in JSON Lines and CSV documents.
	Text  []string
	Field string
	// Words is a word list. Without it or Links, the corpus supplies the words.
	Words string
	// Forms is a table of inflected forms with their lemmas, and optionally their features.
	Forms string
	// Lemmas, if above 0, is how many of the lemmas of Forms become entries and get a family, the commonest first.
	// The others keep their forms and keys. The default is all.
	Lemmas int
	// Frequencies is a list of spellings with their counts in some larger text. These counts are added to those of Text. A
	// spelling that is common in the list becomes a word even if Text lacks it.
	Frequencies string
	// Hunspell is a spelling dictionary's .dic file, with its .aff beside it. It is
	// evidence on which spellings are forms of one word, and the lexicon keeps a copy.
	Hunspell string
	// Columns name the columns of tables that have no header. Each element is a list such as "lemma,form" or
	// "-,lemma,frequency", where - skips a column. A list applies to the kind of table that has columns of those names.
	Columns []string
	// Vectors is a word2vec, fastText or GloVe file. If there is a corpus too, each link is judged by both. Otherwise the
	// vectors take the corpus's place as evidence on meaning.
	Vectors string
	// WordNet is a folder with WordNet's database. It supplies English words, forms and text, and its definitions are
	// evidence on each link.
	WordNet string
	// Background is a finished lexicon, such as a built-in one. The build's words are joined into its families.
	Background *Lexicon
	// KeepKeys is an earlier lexicon whose keys the new one keeps at every level, so that a search index stays valid. That
	// holds for every word that either lexicon knows, and for every word of Text. The new lexicon also takes over the
	// earlier one's corrections, unless Corrections is set. In that case the lines that differ may change some keys, and
	// Summary.ChangedKeys counts those.
	KeepKeys *Lexicon

	// Links is a file of links. Rules is a rule file, or the code of a language with built-in rules, such as "de".
	// Without either or a Background, links are discovered.
	Links, Rules string
	// Candidates is a file of possible links. Unlike Links, it adds no words: a candidate counts only if both its words are
	// entries anyway. Candidates compete with the links that rules and discovery find.
	Candidates string
	// Discover adds discovered links even if Links, Rules or Background is set. Discovery names the method: "joint" (the
	// default) or "hathout".
	Discover  bool
	Discovery string

	// Model is a file that Train wrote. Labels is a file of labelled pairs to
	// train on. Without either, the built-in model judges the links.
	Model, Labels string
	// Validation is the kind of model that is trained on Labels: "boosted" trees (the default), or "paper" for the SVM of
	// Zeller et al. (2014).
	Validation string
	// Threshold is the cohesion that a link needs to keep its words in one coherent family, above 0 and up to 1. The default
	// is the Background's, or DefaultThreshold.
	Threshold float64
	// KeyThreshold is the cohesion that a link needs for its words to share a key at LevelFamily. It may be higher than
	// Threshold, since a wrong merge in an index is one that nobody sees. The default is the Background's, or Threshold.
	KeyThreshold float64
	// SearchThreshold is the probability that a link needs for LevelSearch to follow it.
	// The default is the Background's, or 0.7.
	SearchThreshold float64
	// Corrections is a file of lines such as [Lexicon.WithCorrections] takes.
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
