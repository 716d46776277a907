package build

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/inflect"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/space"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

// This file adds a build's words to a finished lexicon, the background, as "build --lang" does. Say that a text has the
// new word snarkily, and the background has snarky. The build then adopts the family of snarky: it copies that family
// in, links the new word to it, and validates it again. At the end, the families that the text did not touch are copied
// unchanged.

// ownSpaceTokens is the size from which a user's corpus says more about its
// words than a background lexicon's vectors do.
const ownSpaceTokens = 2_000_000

// A background is the finished lexicon that a build's words are added to. Each step of the pipeline calls one of its
// methods. A build without one uses noBackground, which changes nothing, so the pipeline needs no special cases.
type background interface {
	// addForms adds the background's readings of the spellings in the text and the word list: went is a form of go.
	addForms(inflect.Input, *corpus.Text) inflect.Input
	// adopt adds the words of every background family that has one of the build's own words, or the base of one. Only
	// these adopted families go through linking and validation again.
	adopt(usage) usage
	// addLinks adds the links of the adopted families, and returns their compounds.
	addLinks(*graph.Builder) []graph.Compound
	// allowed filters the links that rules propose, so that no known word gets another base and no two known families
	// merge.
	allowed([]graph.Link) []graph.Link
	// addDerivations links the new words that still have no base.
	addDerivations(*graph.Builder)
	// pooled returns the words with the background's frequencies added to their own, for the choice of bases.
	pooled(*word.Vocabulary) *word.Vocabulary
	// complete adds the families that were not adopted, as they are.
	complete(lexicon.Lexicon, usage) lexicon.Lexicon
	// judgedAgain returns the known words whose keys the build may change. ownEvidence says that the user gave a model,
	// labels or vectors.
	judgedAgain(ownEvidence bool) []string
	table() *table.Table
	hunspell() ([]byte, error)
}

type noBackground struct{}

func (noBackground) addForms(in inflect.Input, _ *corpus.Text) inflect.Input { return in }
func (noBackground) adopt(u usage) usage                                     { return u }
func (noBackground) addLinks(*graph.Builder) []graph.Compound                { return nil }
func (noBackground) allowed(links []graph.Link) []graph.Link                 { return links }
func (noBackground) addDerivations(*graph.Builder)                           {}
func (noBackground) pooled(words *word.Vocabulary) *word.Vocabulary          { return words }
func (noBackground) complete(l lexicon.Lexicon, _ usage) lexicon.Lexicon     { return l }
func (noBackground) judgedAgain(bool) []string                               { return nil }
func (noBackground) table() *table.Table                                     { return nil }
func (noBackground) hunspell() ([]byte, error)                               { return nil, nil }

// A backgroundLexicon is a finished lexicon whose families a build's words are joined into.
type backgroundLexicon struct {
	source *lexicon.Lexicon
	words  *table.Table
	forms  []word.Form
	space  *space.Space
	// touched marks the families that were adopted, and toOld gives the source's number of each adopted entry.
	touched []bool
	toOld   numbering
	// lendsSpace says that the build uses the background's vectors, because it has none of its own or too little text.
	lendsSpace bool
	// links and compounds are those that were copied.
	links     []graph.Link
	compounds []graph.Compound
}

// newBackground takes nil for none.
func newBackground(source *lexicon.Lexicon) (background, error) {
	if source == nil {
		return noBackground{}, nil
	}
	forms, formsErr := source.Forms()
	vectors, spaceErr := source.Space()
	words, err := source.Table()
	return &backgroundLexicon{source: source, words: words, forms: forms, space: vectors}, cmp.Or(formsErr, spaceErr, err)
}

func (b *backgroundLexicon) table() *table.Table { return b.words }

func (b *backgroundLexicon) hunspell() ([]byte, error) { return b.source.Hunspell() }

func (b *backgroundLexicon) addLinks(into *graph.Builder) []graph.Compound {
	into.Add(b.source.Graph.Rules, b.links)
	return b.compounds
}

func (b *backgroundLexicon) addForms(in inflect.Input, text *corpus.Text) inflect.Input {
	var spellings []string
	for _, w := range in.Words {
		if w.POS == word.Untagged && !in.Linked {
			spellings = append(spellings, w.Lemma)
		}
	}
	for _, s := range text.Spellings {
		if s.Common && in.Open {
			spellings = append(spellings, s.Text)
		}
	}
	old := b.source.Vocabulary
	in.Likely, in.Uses = slices.Clip(in.Likely), maps.Collect(maps.All(in.Uses))
	inflects := slices.ContainsFunc(in.Rules, func(r rule.Rule) bool { return r.Inflection })
	for _, spelling := range spellings {
		for _, row := range b.readings(spelling, !inflects) {
			if id := old.Exactly(row.Entry); id != word.None {
				in.Uses[row.Entry] = old.Frequency(id)
			}
			in.Likely = append(in.Likely, row)
		}
	}
	return in
}

// readings returns the lexemes that a spelling can be a form of, as the background's stemmer sees them. The background
// knows far more of the language than a small text shows: it reads went as go, even if the text never has go. If the
// spelling belongs to no known lexeme, its lemma is guessed only if guess is set.
func (b *backgroundLexicon) readings(spelling string, guess bool) (rows []word.Inflection) {
	old, path := b.source.Vocabulary, b.words.Follow(spelling)
	if path.Known && path.Form != word.Fold(spelling) && !strings.ContainsAny(spelling, "'"+b.words.Orthography.Marks) {
		spelling, _ = b.words.Spelling(spelling) // so a variant spelling counts towards the usual one
	}
	ids := old.LemmasOf(b.forms, word.Entry{Lemma: spelling})
	if ids == nil {
		ids = old.Find(word.Entry{Lemma: spelling})
	}
	for _, id := range ids {
		rows = append(rows, word.Inflection{Form: spelling, Entry: old.Entry(id)})
	}
	switch {
	case rows != nil:
	case path.Known:
		for _, r := range b.words.Readings(path.Form) {
			rows = append(rows, word.Inflection{Form: spelling, Entry: r.Entry})
		}
	case path.LemmaKnown:
		for _, l := range b.words.Lexemes(path.Lemma) {
			rows = append(rows, word.Inflection{Form: spelling, Entry: l.Entry})
		}
	case guess && path.Lemma != path.Form:
		rows = []word.Inflection{{Form: spelling, Entry: word.Entry{Lemma: b.words.AsTyped(spelling, path.Lemma)}}}
	}
	return rows
}

// tieBreakShare is the share of its background frequency that a copied entry keeps. The new lexicon's frequencies
// should be those of the user's text, so this is too small to show. But it still says which of two homographs is the
// commoner when the text has neither.
const tieBreakShare = 1e-9

func (b *backgroundLexicon) adopt(own usage) usage {
	source := b.source
	entries, counts := b.match(own.words)
	b.touched = make([]bool, source.Graph.Families())
	for id := range counts {
		b.touched[source.Graph.Family(id)] = true
	}
	kept := b.entries(true)
	for _, id := range kept {
		frequency := counts[id] + tieBreakShare*source.Vocabulary.Frequency(id)
		entries = append(entries, word.Counted{Entry: source.Vocabulary.Entry(id), Frequency: frequency})
	}
	all := usage{words: word.NewVocabulary(entries), tokens: own.tokens}
	fromOld := renumbering(source.Vocabulary, all.words, kept)
	b.toOld = fromOld.inverse(all.words.Len())
	b.links, b.compounds = fromOld.links(source.Graph.Links), fromOld.compounds(source.Compounds)
	fromOwn := make(numbering, own.words.Len())
	for id, e := range own.words.Entries() {
		fromOwn[id] = all.words.ID(e.Entry)
	}
	all.forms = mergeForms(fromOld.forms(b.forms), fromOwn.forms(own.forms))
	if b.lendsSpace = b.space != nil && (own.space == nil || own.space.HasContexts() && own.tokens < ownSpaceTokens); b.lendsSpace {
		all.space = b.space.Select(b.toOld)
	} else if own.space != nil {
		toOwn := make([]word.ID, all.words.Len())
		for id := range toOwn {
			toOwn[id] = own.words.ID(all.words.Entry(word.ID(id)))
		}
		all.space = own.space.Select(toOwn)
	}
	return all
}

// entries returns the background's entries in the adopted families if touched is set, and in all the other families if
// not.
func (b *backgroundLexicon) entries(touched bool) (ids []word.ID) {
	for id := range word.ID(b.source.Vocabulary.Len()) {
		if b.touched[b.source.Graph.Family(id)] == touched {
			ids = append(ids, id)
		}
	}
	return ids
}

// judgedAgain returns the words of the adopted families. For a small text it returns none, since that shows much less of
// a known word than the background has seen.
func (b *backgroundLexicon) judgedAgain(ownEvidence bool) (words []string) {
	if b.lendsSpace && !ownEvidence {
		return nil
	}
	for _, id := range b.entries(true) {
		words = append(words, b.source.Vocabulary.Lemma(id))
	}
	return words
}

// pooled adds the background's frequencies to those of the adopted words. Frequency helps to decide which word is the
// base, and in a small text a derivative such as government is often commoner than its base.
func (b *backgroundLexicon) pooled(words *word.Vocabulary) *word.Vocabulary {
	entries := slices.Clone(words.Entries())
	for id, old := range b.toOld {
		if old != word.None {
			entries[id].Frequency += b.source.Vocabulary.Frequency(old)
		}
	}
	return word.SortedVocabulary(entries)
}

func (b *backgroundLexicon) complete(part lexicon.Lexicon, u usage) lexicon.Lexicon {
	old, rest := b.source.Vocabulary, b.entries(false)
	entries, ids := slices.Clone(u.words.Entries()), make([]word.ID, u.words.Len())
	for id := range ids {
		ids[id] = word.ID(id)
	}
	for _, id := range rest {
		entries = append(entries, word.Counted{Entry: old.Entry(id), Frequency: tieBreakShare * old.Frequency(id)})
	}
	words := word.NewVocabulary(entries)
	fromPart, fromOld := renumbering(u.words, words, ids), renumbering(old, words, rest)
	links := &graph.Builder{Words: words}
	links.Add(b.source.Graph.Rules, fromOld.links(b.source.Graph.Links))
	links.Add(part.Graph.Rules, fromPart.links(part.Graph.Links))
	forms := mergeForms(fromPart.forms(u.forms), fromOld.forms(b.forms))
	for id, adopted := range b.toOld {
		if adopted != word.None {
			fromOld[adopted] = fromPart[id]
		}
	}
	vectors := u.space
	if b.lendsSpace {
		vectors = b.space.Select(fromOld.inverse(words.Len()))
	} else if vectors != nil {
		vectors = vectors.Select(fromPart.inverse(words.Len()))
	}
	part.Vocabulary, part.Graph = words, graph.New(words.Len(), links.Rules, links.Links)
	part.Compounds = oneEach(append(fromOld.compounds(b.source.Compounds), fromPart.compounds(part.Compounds)...))
	part.Forms, part.Space, part.CellRates = lexicon.Ready(forms), lexicon.Ready(vectors), b.source.CellRates
	return part
}

// base traces a new word back to an entry of the background, by the background's rules. It returns the steps, the
// outermost first, and that entry, or word.None.
func (b *backgroundLexicon) base(lemma string) (steps []table.Step, entry word.ID) {
	if steps = b.words.Derivation(b.words.Plain(word.Fold(lemma))); steps == nil {
		return nil, word.None
	}
	return steps, steps[len(steps)-1].Entry(b.source.Vocabulary)
}

// match sorts the build's words into those that the background lacks, and those that it has. For the latter it returns
// their counts in the build, by background entry. A word that could be several homographs is shared among them by their
// frequencies. The base of a new word is entered with a count of 0, so that its family is adopted too.
func (b *backgroundLexicon) match(words *word.Vocabulary) (fresh []word.Counted, counts map[word.ID]float64) {
	old, counts := b.source.Vocabulary, map[word.ID]float64{}
	for _, e := range words.Entries() {
		found, total := old.Find(e.Entry), 0.0
		for _, id := range found {
			total += old.Frequency(id) + 1
		}
		for _, id := range found {
			counts[id] += e.Frequency * (old.Frequency(id) + 1) / total
		}
		if found == nil {
			fresh = append(fresh, e)
			if _, base := b.base(e.Lemma); base != word.None {
				counts[base] += 0
			}
		}
	}
	return fresh, counts
}

// mergeForms joins two lists of forms. Where both have the same form of the same entry, the first list's figures are
// kept.
func mergeForms(first, second []word.Form) []word.Form {
	forms := slices.Concat(first, second)
	slices.SortStableFunc(forms, compareForms)
	return slices.CompactFunc(forms, func(a, b word.Form) bool { return compareForms(a, b) == 0 })
}

// allowed drops the links that would give a known word another base, and keeps only the most confident link of each new
// word. With two bases, a new word could merge two of the background's families.
func (b *backgroundLexicon) allowed(links []graph.Link) []graph.Link {
	links = slices.DeleteFunc(links, func(l graph.Link) bool { return b.toOld[l.Derived] != word.None })
	slices.SortStableFunc(links, func(a, b graph.Link) int {
		return cmp.Or(cmp.Compare(a.Derived, b.Derived), cmp.Compare(b.Confidence, a.Confidence))
	})
	return slices.CompactFunc(links, func(a, b graph.Link) bool { return a.Derived == b.Derived })
}

// chainConfidence is the confidence of the links that addDerivations makes. It is high, since a long word is seldom
// spelled like a known base with affixes by accident.
const chainConfidence = 0.9

// addDerivations links each new word that has no base yet to the entry that the background's rules trace it to. That
// may take several steps, through words that the build has never seen: googlerly goes to google by way of googler. Such
// a link gets a rule of its own, which is named for the whole chain, as in "-er + -ly".
func (b *backgroundLexicon) addDerivations(into *graph.Builder) {
	hasBase := make([]bool, into.Words.Len())
	for _, l := range into.Links {
		hasBase[l.Derived] = true
	}
	for id := range word.ID(into.Words.Len()) {
		if hasBase[id] || b.toOld[id] != word.None {
			continue
		}
		steps, entry := b.base(into.Words.Lemma(id))
		if entry == word.None {
			continue
		}
		chain := b.source.Graph.Rules[steps[0].Rule]
		for _, step := range steps[1:] {
			inner := b.source.Graph.Rules[step.Rule]
			// If any step names something new, the whole chain has that step's meaning: googlerly is about a googler, and not about googling.
			if !inner.Meaning.KeepsIdea(word.Untagged, word.Untagged) {
				chain.Meaning = inner.Meaning
			}
			chain = graph.Rule{
				Name: inner.Name + " + " + chain.Name, Opposite: chain.Opposite || inner.Opposite, Compound: chain.Compound || inner.Compound,
				Affix: strings.TrimSpace(tree.AffixOf(inner) + " " + tree.AffixOf(chain)), Meaning: chain.Meaning,
			}
		}
		base := into.Words.Exactly(b.source.Vocabulary.Entry(entry))
		link := graph.Link{Base: base, Derived: id, Rule: into.Rule(chain), Source: graph.FromRules, Confidence: chainConfidence}
		into.Links = append(into.Links, link)
	}
}
