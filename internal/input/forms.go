package input

import (
	"slices"
	"strings"
)

// formEvidence holds the signs of which column of a form table has the lemmas, the left or the right.
type formEvidence struct {
	pairs         map[[2]string]bool
	words, ending [2]map[string]bool // the distinct words on each side, and their last two letters
	features      bool               // whether a row has UniMorph's features, such as V;PST
	// unlike counts the pairs whose two words differ. The others count those in which the left word is shorter than the
	// right, is longer, or is its start, as walk is of walked.
	unlike, shorter, longer, extended int
	example                           record
}

func (e *formEvidence) add(r record, left, right string) {
	if pair := [2]string{left, right}; !e.pairs[pair] && left != "" && right != "" {
		e.pairs[pair] = true
		for side, w := range pair {
			letters := []rune(w)
			e.words[side][w], e.ending[side][string(letters[max(0, len(letters)-2):])] = true, true
		}
		if left == right {
			return
		}
		if e.unlike++; e.unlike == 1 {
			e.example = record{r.line, slices.Clone(r.cells)}
		}
		if len(left) < len(right) {
			e.shorter++
		} else if len(left) > len(right) {
			e.longer++
		}
		if strings.HasPrefix(right, left) {
			e.extended++
		}
	}
}

// orderForms finds whether a form table without a header starts with the form, as wordkin's do, or with the lemma, as
// UniMorph's and most others do.
//
// The best sign is that a lemma is repeated: go stands beside goes, went and gone. UniMorph's features also suggest that
// the lemma is first. Lemmas tend to be shorter and to have fewer different endings, too, but those signs alone never
// swap the columns. If only weak signs say that the lemma is first, we stop and ask the user to name the columns.
func (t *table) orderForms() error {
	const form, lemma, tag, enough, many, few = 0, 1, 2, 50_000, 20, 3
	if t.header != nil || t.given {
		return nil
	}
	e := &formEvidence{pairs: map[[2]string]bool{}, words: [2]map[string]bool{{}, {}}, ending: [2]map[string]bool{{}, {}}}
	for r := range t.data() {
		row := Row{r.line, r.cells, t}
		e.features = e.features || isBundle(row.Text(tag))
		if e.add(r, row.Text(form), row.Text(lemma)); len(e.pairs) == enough {
			break
		}
	}
	swapped := slices.Clone(t.places)
	swapped[form], swapped[lemma] = swapped[lemma], swapped[form]
	n := len(e.pairs)
	leftRepeats, rightRepeats := n-len(e.words[0]), n-len(e.words[1])
	switch leftIsLemma := leftRepeats > 2*rightRepeats; {
	case rightRepeats > 2*leftRepeats || e.unlike == 0:
	case e.features && (leftIsLemma || 2*e.shorter >= e.unlike),
		leftIsLemma && (2*e.shorter > e.unlike || leftRepeats >= many && 4*leftRepeats > n):
		t.places = swapped
	case e.features, leftIsLemma && (leftRepeats >= few || 2*leftRepeats >= n), 2*e.extended > e.unlike, 2*e.shorter >= e.unlike+few,
		n >= many && len(e.ending[0]) < len(e.ending[1]) && 3*e.longer < 2*e.unlike:
		return t.twoWays(e.example, t.places, swapped)
	}
	return nil
}
