package study

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// GoldLemmas is a treebank's answer to which forms belong together, such as walks and walked. Its families group the
// forms of nouns, verbs and adjectives by lemma, ignoring letter case. A form with several lemmas goes with its
// commonest.
type GoldLemmas struct {
	*GoldFamilies
	// All gives the commonest lemma of every form, of any part of speech.
	All map[string]string
	// Sentences are the treebank's "# text" lines.
	Sentences []string
}

// lemmaCounts counts how often a form has each lemma. Of those that are equally common, the first seen wins.
type lemmaCounts struct {
	lemmas []string
	counts []int
}

func (b lemmaCounts) with(lemma string) lemmaCounts {
	i := slices.Index(b.lemmas, lemma)
	if i < 0 {
		i, b = len(b.lemmas), lemmaCounts{append(b.lemmas, lemma), append(b.counts, 0)}
	}
	b.counts[i]++
	return b
}

func (b lemmaCounts) winner() string { return b.lemmas[slices.Index(b.counts, slices.Max(b.counts))] }

// ReadGoldLemmas reads a CoNLL-U file.
func ReadGoldLemmas(f input.File) (*GoldLemmas, error) {
	gold := &GoldLemmas{All: map[string]string{}}
	content, all, leftOut := map[string]lemmaCounts{}, map[string]lemmaCounts{}, map[string]bool{}
	columns := []string{"ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"}
	err := f.Lines(func(_ int, line string) error {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			switch name, value, _ := strings.Cut(line, "="); strings.Trim(name, "# ") {
			case "text":
				gold.Sentences = append(gold.Sentences, strings.TrimSpace(value))
			case "global.columns":
				columns = strings.Fields(value)
			}
			return nil
		}
		cells := strings.Split(line, "\t")
		if len(cells) != len(columns) {
			return fmt.Errorf("a treebank in CoNLL-U has %d tab-separated columns, and this line has %d", len(columns), len(cells))
		}
		cell := func(name string) string {
			if i := slices.Index(columns, name); i >= 0 {
				return word.Normalize(cells[i])
			}
			return "_"
		}
		form, lemma := word.Fold(cell("FORM")), word.Fold(cell("LEMMA"))
		if lemma == "_" || lemma == "" || strings.ContainsAny(cell("ID"), "-.") {
			return nil
		}
		isContent := slices.Contains([]string{"NOUN", "VERB", "ADJ"}, strings.ToUpper(cell("UPOS")))
		if all[form] = all[form].with(lemma); isContent && isWord(form) {
			content[form] = content[form].with(lemma)
		} else if isContent {
			leftOut[form] = true
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(content) == 0 {
		return nil, f.Errorf(0, "no word has a lemma and the tag NOUN, VERB or ADJ")
	}
	for form, lemmas := range all {
		gold.All[form] = lemmas.winner()
	}
	forms, first := slices.Sorted(maps.Keys(content)), map[string]word.ID{}
	var joins [][2]word.ID
	for id, form := range forms {
		lemma := content[form].winner()
		if _, seen := first[lemma]; !seen {
			first[lemma] = word.ID(id)
		}
		gold.All[form], joins = lemma, append(joins, [2]word.ID{first[lemma], word.ID(id)})
	}
	gold.GoldFamilies = newGold(forms, joins)
	gold.LeftOut = len(leftOut)
	return gold, nil
}
