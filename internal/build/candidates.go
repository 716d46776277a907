package build

import (
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

// This file adds the links that a file of candidates and a dictionary's participles propose.
// Each takes the name and meaning of a written rule wherever one fits.

// A ruleFinder finds the rule for a pair of entries, among those that have a definition.
type ruleFinder struct {
	words    *word.Vocabulary
	rules    []graph.Rule
	analyser *rule.Analyser
	// usual is the rule with the most links for each use of an affix.
	usual map[affixUse]int32
}

// An affixUse is one spelling of an affix, with the parts of speech that it joins.
type affixUse struct {
	affix    string
	from, to word.POS
}

// noAffix stands for the affix of a conversion or a change of vowel.
const noAffix = ""

// newRuleFinder takes the rules that b has so far.
func newRuleFinder(b *graph.Builder) (*ruleFinder, error) {
	analyser, err := rule.AnalyserOf(b.Rules)
	if err != nil {
		return nil, err
	}
	f := &ruleFinder{words: b.Words, rules: slices.Clone(b.Rules), analyser: analyser, usual: map[affixUse]int32{}}
	affixes, counts := make([][][]string, len(b.Rules)), map[affixUse]map[int32]int{}
	for i, r := range b.Rules {
		if r.Definition == "" || r.Inflection || r.Sibling || r.Variant {
			continue
		}
		if affixes[i] = tree.Spellings(tree.AffixOf(r)); affixes[i] == nil {
			affixes[i] = [][]string{{noAffix}}
		}
	}
	for _, l := range b.Links {
		if len(affixes[l.Rule]) != 1 {
			continue
		}
		for _, spelling := range affixes[l.Rule][0] {
			use := f.use(spelling, l)
			if counts[use] == nil {
				counts[use], f.usual[use] = map[int32]int{}, l.Rule
			}
			if counts[use][l.Rule]++; counts[use][l.Rule] > counts[use][f.usual[use]] {
				f.usual[use] = l.Rule
			}
		}
	}
	return f, nil
}

func (f *ruleFinder) use(affix string, l graph.Link) affixUse {
	return affixUse{affix, f.words.Entry(l.Base).POS, f.words.Entry(l.Derived).POS}
}

// making returns the first rule that makes a link's derived word from its base.
func (f *ruleFinder) making(l graph.Link) (int32, bool) {
	base, derived := f.words.Entry(l.Base), f.words.Entry(l.Derived)
	folded := word.Fold(base.Lemma)
	for _, c := range f.analyser.Analyse(derived.Lemma, func(spelling string) bool { return spelling == folded }) {
		if c.Fits(base, derived) && !f.rules[c.Rule].Inflection {
			return int32(c.Rule), true
		}
	}
	return 0, false
}

// naming returns the rule that a link should be filed under. That is one which makes the derived word or, for a change of
// stem that no rule knows, the rule that adds the same affix to such words. The source's own rule for the link says which
// affix that is.
func (f *ruleFinder) naming(l graph.Link, own graph.Rule) (int32, bool) {
	if number, found := f.making(l); found {
		return number, true
	}
	if affixes := tree.Spellings(tree.AffixOf(own)); len(affixes) == 1 && !own.Sibling {
		number, found := f.usual[f.use(affixes[0][0], l)]
		return number, found
	}
	return 0, false
}

// bySuffix names a link whose stem changes too much for the two words to be aligned: lecteur, from lire, gets the -eur of chanteur.
// It takes the longest suffix that rules add to such words, if that leaves a stem of about the base's length.
func (f *ruleFinder) bySuffix(l graph.Link) (int32, bool) {
	const shortestStem, mostGrowth = 2, 2
	base, derived := []rune(word.Fold(f.words.Lemma(l.Base))), []rune(word.Fold(f.words.Lemma(l.Derived)))
	if word.SharedLength([]rune(word.Loose(string(base))), []rune(word.Loose(string(derived)))) == 0 {
		return 0, false
	}
	for stem := shortestStem; stem < min(len(derived), len(base)+mostGrowth+1); stem++ {
		// One letter after a longer stem is more likely the end of an affix that no rule knows.
		if number, found := f.usual[f.use("-"+string(derived[stem:]), l)]; found && (stem <= len(base) || stem < len(derived)-1) {
			return number, true
		}
	}
	number, found := f.usual[f.use(noAffix, l)]
	return number, found && len(derived) <= len(base)
}

// entriesOf returns the link between the two entries that a row of a file stands for. The lexicon's parts of speech
// hold where the file's differ. Among homographs, a pair that a rule makes wins, then the file's tags, then frequency.
func (f *ruleFinder) entriesOf(row word.Link) (best graph.Link, found bool) {
	spelled := func(e word.Entry) []word.ID {
		return slices.DeleteFunc(f.words.Find(word.Entry{Lemma: e.Lemma}), func(id word.ID) bool { return f.words.Lemma(id) != e.Lemma })
	}
	most := 0
	for _, base := range spelled(row.Base) {
		for _, derived := range spelled(row.Derived) {
			l := graph.Link{Base: base, Derived: derived}
			_, made := f.making(l)
			points := 1
			for _, holds := range []bool{made, made, f.words.Entry(base).Agrees(row.Base), f.words.Entry(derived).Agrees(row.Derived)} {
				if holds {
					points++
				}
			}
			if base != derived && points > most {
				best, most = l, points
			}
		}
	}
	return best, most > 0
}

// candidateConfidence is short of certainty, since the entries that a row is matched with may be only homographs of its words.
const candidateConfidence = 0.95

// addProposed proposes the rows whose two words are both entries.
func addProposed(b *graph.Builder, rows []word.Link, source graph.Source) error {
	if len(rows) == 0 {
		return nil
	}
	f, err := newRuleFinder(b)
	if err != nil {
		return err
	}
	var links []graph.Link
	for i, own := range rulesOf(rows) {
		l, found := f.entriesOf(rows[i])
		if source == graph.FromGrade { // labels name the very entries
			l.Base, l.Derived = b.Words.Exactly(rows[i].Base), b.Words.Exactly(rows[i].Derived)
		}
		if !found {
			continue
		}
		l.Kind, l.Source, l.Confidence = givenKinds[rows[i].Type], source, candidateConfidence
		if l.Rule, found = f.naming(l, own); !found {
			l.Rule, found = f.bySuffix(l)
		}
		switch {
		case found:
		case source == graph.FromGrade: // a label names no affix, and the letters that differ are seldom one: find, found
			l.Rule = b.Rule(graph.Rule{Name: tree.Irregular, Learned: true})
		default:
			l.Rule = b.Rule(unwritten(f.rules, own))
		}
		links = append(links, l)
	}
	b.Propose(links)
	return nil
}

// unwritten renames a file's rule if a written rule has the same name. The two join different parts of speech, and must
// not be confused.
func unwritten(written []graph.Rule, own graph.Rule) graph.Rule {
	if slices.ContainsFunc(written, func(r graph.Rule) bool { return r.Name == own.Name && r.Definition != "" }) {
		own.Name += "/other"
	}
	return own
}

// addReversals proposes each link without an affix in the other direction too, if some rule goes that way. The rules
// make the verb bauen from Bau, and their form cannot show that it is Bau which comes from bauen.
func addReversals(b *graph.Builder) error {
	f, err := newRuleFinder(b)
	if err != nil {
		return err
	}
	var reversed []graph.Link
	for _, l := range b.Links {
		if r := b.Rules[l.Rule]; l.Source != graph.FromRules || l.Ranked || r.Variant || r.Sibling || tree.AffixOf(r) != noAffix {
			continue
		}
		back := graph.Link{Base: l.Derived, Derived: l.Base, Source: graph.FromReversal, Confidence: l.Confidence}
		var named bool
		if back.Rule, named = f.usual[f.use(noAffix, back)]; named {
			reversed = append(reversed, back)
		}
	}
	b.Propose(reversed)
	return nil
}

// addParticiples proposes a verb as the base of each adjective that is spelled as its participle. Discovery sees only
// letters, and would make publier from the shorter publié.
func addParticiples(b *graph.Builder, f *ruleFinder, lexemes []word.Lexeme) {
	const confidence = 0.95
	isParticiple := func(c word.Cell) bool { return c.Has("VerbForm", "Part") }
	var links []graph.Link
	for _, verb := range lexemes {
		if verb.POS != word.Verb {
			continue
		}
		base := b.Words.ID(verb.Entry)
		for _, form := range verb.Forms {
			if base == word.None || !slices.ContainsFunc(form.Cells, isParticiple) {
				continue
			}
			adjective := word.Entry{Lemma: form.Spelling, POS: word.Adjective}
			if id := b.Words.Exactly(adjective); id != word.None && b.Words.Entry(id).POS == word.Adjective && b.Words.Lemma(id) == form.Spelling {
				links = append(links, graph.Link{Base: base, Derived: id, Source: graph.FromParadigm, Confidence: confidence})
			}
		}
	}
	for i, l := range links {
		var made bool
		if links[i].Rule, made = f.making(l); !made {
			links[i].Rule = b.Rule(graph.Rule{Name: "participle"})
		}
	}
	b.Propose(links)
}
