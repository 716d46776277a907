package build

import (
	"slices"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/rule"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

// This file proposes the links that come as bare pairs of words: from a file of candidates, from a language's labels,
// from participles, and from turning a rule's link round. Wherever a written rule fits such a pair, the link takes that
// rule, and so gets its name and meaning. French lire and lecteur get a rule for -eur, which says that a lecteur is an
// agent.

// A ruleFinder finds the rule that best describes a pair of entries, among the rules that have a definition.
type ruleFinder struct {
	words    *word.Vocabulary
	rules    []graph.Rule
	analyser *rule.Analyser
	// usual gives, for each use of an affix, the rule that is taken to make a link with it. That is mostly the one that has
	// proposed the most such links.
	usual map[affixUse]int32
}

// An affixUse is one spelling of an affix, with the parts of speech that it joins.
type affixUse struct {
	affix    string
	from, to word.POS
}

// noAffix stands for the affix of a conversion or a change of vowel.
const noAffix = ""

// newRuleFinder learns from the rules and links that b has so far. It does not see those that are added later.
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
			// A rule whose plain affix is spelled so goes before one that only lists the spelling among others. Spanish -a
			// is first of all the feminine, although the commoner rule for biólogo also makes pediatra.
			counts[use][l.Rule]++
			rival := f.usual[use]
			isPlain, rivalIsPlain := affixes[l.Rule][0][0] == spelling, affixes[rival][0][0] == spelling
			if isPlain && !rivalIsPlain || isPlain == rivalIsPlain && counts[use][l.Rule] > counts[use][rival] {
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

// naming returns the rule that should name a link. The best is one that makes the derived word from the base. But the
// stem may change in a way that no rule knows. We then take the usual rule that adds the same affix between the same
// parts of speech. own is the rule that the link's source gave it, and tells us which affix that is.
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

// bySuffix finds a rule for a link whose stem changes so much that aligning the two words does not show the affix.
// French lecteur, from lire, gets the -eur of chanteur. It takes the longest suffix that rules add between these parts
// of speech, provided that the stem which is left is at most two letters longer than the base. If no suffix fits and
// the word is no longer than its base, it takes the usual rule without an affix.
func (f *ruleFinder) bySuffix(l graph.Link) (int32, bool) {
	const shortestStem, mostGrowth = 2, 2
	base, derived := []rune(word.Fold(f.words.Lemma(l.Base))), []rune(word.Fold(f.words.Lemma(l.Derived)))
	if word.SharedLength([]rune(word.Loose(string(base))), []rune(word.Loose(string(derived)))) == 0 {
		return 0, false
	}
	for stem := shortestStem; stem < min(len(derived), len(base)+mostGrowth+1); stem++ {
		// If the stem is longer than the base and only one letter follows it, that letter is more likely the end of an affix
		// that no rule knows.
		if number, found := f.usual[f.use("-"+string(derived[stem:]), l)]; found && (stem <= len(base) || stem < len(derived)-1) {
			return number, true
		}
	}
	number, found := f.usual[f.use(noAffix, l)]
	return number, found && len(derived) <= len(base)
}

// entriesOf finds the two entries that a row of a file stands for, and returns a link between them. It goes by
// spelling, since the file's parts of speech may differ from the lexicon's. If there are homographs, each pair of them
// gets two points if a rule joins it, and one for each word that agrees with the file's tag. The commonest words win a
// tie.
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

// addProposed proposes a link for each row whose two words are both entries, and finds a rule for it. It adds no words.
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
		case source == graph.FromGrade: // a label names no affix, and the letters that differ seldom are one: find, found
			l.Rule = b.Rule(graph.Rule{Name: tree.Irregular, Learned: true})
		default:
			l.Rule = b.Rule(unwritten(f.rules, own))
		}
		links = append(links, l)
	}
	b.Propose(links)
	return nil
}

// unwritten renames a file's rule if a written rule has the same name: re- becomes re-/other. The written rule did not
// fit the link, perhaps because it joins other parts of speech, so the link must not get its definition and meaning.
func unwritten(written []graph.Rule, own graph.Rule) graph.Rule {
	if slices.ContainsFunc(written, func(r graph.Rule) bool { return r.Name == own.Name && r.Definition != "" }) {
		own.Name += "/other"
	}
	return own
}

// addReversals proposes each link that adds no affix in the other direction too, if some rule without an affix joins
// those parts of speech that way round. Spelling cannot show the direction of such a link. The German rules make the
// verb bauen from Bau, but in truth Bau comes from bauen. With both proposed, the choice of bases can decide.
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

// addParticiples proposes a verb as the base of each adjective that is spelled like its participle: French publier for
// publié. Discovery sees only letters, and would take the shorter publié for the base.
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
