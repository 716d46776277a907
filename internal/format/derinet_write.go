package format

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

var (
	deriNetTypes = [...]string{
		graph.Derivation: "Derivation", graph.Conversion: "Conversion", graph.Compounding: "Compounding",
		graph.Variant: "Variant", graph.Inflection: "Derivation",
	}
	universalTags = [...]string{word.Noun: "NOUN", word.Verb: "VERB", word.Adjective: "ADJ", word.Adverb: "ADV", word.Other: "X"}
	genderNames   = strings.NewReplacer("m", "Masc,", "f", "Fem,", "n", "Neut,")
)

// WriteDeriNet writes DeriNet 2, the format of Universal Derivations.
func (e *Export) WriteDeriNet(w io.Writer) error {
	ids, inTree := make([]string, e.words.Len()), make([]bool, len(e.graph.Links))
	trees, sources := e.deriNetTrees()
	for t, tree := range trees {
		for i, node := range tree {
			if ids[node.Entry] = fmt.Sprintf("%d.%d", t, i); node.Link >= 0 {
				inTree[node.Link] = true
			}
		}
	}
	notes := make([]note, e.words.Len())
	for i, l := range e.graph.Links {
		if n := &notes[l.Derived].Wordkin; !inTree[i] {
			other := otherBase{ID: ids[l.Base], Rule: e.graph.Rules[l.Rule].Name}
			if l.Kind == graph.Compounding || l.Kind == graph.Variant { // a reader can tell the other kinds from the two words
				other.Type = deriNetTypes[l.Kind]
			}
			n.OtherBases = append(n.OtherBases, other)
		}
	}
	for _, c := range e.compounds {
		notes[c.Word].Wordkin.Parts = idsOf(c.Parts, ids)
	}
	out := bufio.NewWriter(w)
	for t, tree := range trees {
		if t > 0 {
			writeRow(out)
		}
		for _, node := range tree {
			cells, err := e.deriNetCells(node, sources[node.Entry], ids, notes[node.Entry])
			if err != nil {
				return err
			}
			writeRow(out, cells[:]...)
		}
	}
	return out.Flush()
}

func idsOf(entries []word.ID, ids []string) []string {
	found := make([]string, len(entries))
	for i, entry := range entries {
		found[i] = ids[entry]
	}
	return found
}

// An ancestry gives the words that each entry is made from: its parent, or all the parts of a compound.
type ancestry [][]word.ID

// reaches reports whether target is one of the entries, or one of them is made from it in any number of steps.
func (a ancestry) reaches(entries []word.ID, target word.ID) bool {
	seen := map[word.ID]bool{}
	for queue := slices.Clone(entries); len(queue) > 0 && !seen[target]; queue = queue[1:] {
		if !seen[queue[0]] {
			seen[queue[0]], queue = true, append(queue, a[queue[0]]...)
		}
	}
	return seen[target]
}

// deriNetTrees turns the families into trees that DeriNet's loader accepts. A sibling has no parent, so it starts a new
// tree. A compound without a parent is put under its last part. The loader wants two or more sources for a compound, with
// the parent among them, and refuses a word that is its own ancestor through any source. A compound that would break
// those rules has its parts only in the JSON.
func (e *Export) deriNetTrees() (trees []family.Tree, sources ancestry) {
	var parts []family.Tree
	for _, whole := range e.trees {
		parts = append(parts, whole.Derivations()...)
	}
	partOf, nodes := make([]word.ID, e.words.Len()), make([]*family.Node, e.words.Len())
	sources = make(ancestry, e.words.Len())
	for i, part := range parts {
		for j, node := range part {
			if partOf[node.Entry], nodes[node.Entry] = word.ID(i), &part[j]; node.Parent != word.None {
				sources[node.Entry] = []word.ID{node.Parent}
			}
		}
	}
	below := make([][]word.ID, len(parts))
	for _, c := range e.compounds {
		switch node := nodes[c.Word]; {
		case len(c.Parts) < 2 || sources.reaches(c.Parts, c.Word):
		case node.Parent == word.None:
			head := c.Parts[len(c.Parts)-1]
			node.Parent, sources[c.Word], below[partOf[head]] = head, c.Parts, append(below[partOf[head]], partOf[c.Word])
		case node.Link >= 0 && e.graph.Links[node.Link].Kind == graph.Compounding:
			// The part may be a homograph of the parent, such as the verb back for the noun.
			for i, part := range slices.Backward(c.Parts) {
				if strings.EqualFold(e.words.Lemma(part), e.words.Lemma(node.Parent)) {
					sources[c.Word] = slices.Replace(slices.Clone(c.Parts), i, i+1, node.Parent)
					break
				}
			}
		}
	}
	for i, part := range parts {
		if part[0].Parent == word.None {
			var whole family.Tree
			for queue := []word.ID{word.ID(i)}; len(queue) > 0; queue = append(queue[1:], below[queue[0]]...) {
				whole = append(whole, parts[queue[0]]...)
			}
			trees = append(trees, whole)
		}
	}
	return trees, sources
}

// Parents returns each entry's parent as WriteDeriNet gives it, or word.None.
func (e *Export) Parents() []word.ID {
	parents := make([]word.ID, e.words.Len())
	trees, _ := e.deriNetTrees()
	for _, node := range slices.Concat(trees...) {
		parents[node.Entry] = node.Parent
	}
	return parents
}

// morphs returns an entry's segmentation, for DeriNet's column of morphs. It returns "" for a word that contains =, & or
// |, which that column uses as separators.
func (e *Export) morphs(id word.ID) string {
	lemma := e.words.Lemma(id)
	if e.Segmenter == nil || strings.ContainsAny(lemma, "=&|") {
		return ""
	}
	types := map[tree.Role]string{tree.Root: "Root", tree.Prefix: "Prefix", tree.Suffix: "Suffix", tree.Ending: "Suffix"}
	var morphs []string
	start := 0
	for _, m := range e.Segmenter.Entry(id).Morphemes() {
		end := start + utf8.RuneCountInString(m.Surface)
		morphs, start = append(morphs, fmt.Sprintf("End=%d&Morph=%s&Start=%d&Type=%s", end, m.Surface, start, types[m.Role])), end
	}
	return strings.Join(morphs, "|")
}

func (e *Export) deriNetCells(node family.Node, sources []word.ID, ids []string, n note) (cells [deriNetColumns]string, err error) {
	entry := e.words.Entry(node.Entry)
	cells[idColumn], cells[lemmaColumn], cells[posColumn] = ids[node.Entry], entry.Lemma, universalTags[entry.POS]
	cells[lemmaIDColumn] = entry.Lemma + "#" + cells[posColumn]
	if gender := strings.TrimSuffix(genderNames.Replace(entry.Gender.String()), ","); gender != "" {
		cells[lemmaIDColumn] += "#" + gender
		cells[featuresColumn] = "Gender=" + gender
	}
	cells[segmentationColumn] = e.morphs(node.Entry)
	if node.Parent != word.None {
		cells[parentColumn] = ids[node.Parent]
	}
	if len(sources) > 1 {
		cells[relationColumn] = "Sources=" + strings.Join(idsOf(sources, ids), ",") + "&Type=Compounding"
	}
	if node.Link >= 0 {
		l := e.graph.Links[node.Link]
		if l.Kind != graph.Compounding {
			cells[relationColumn] = "Type=" + deriNetTypes[l.Kind]
		} else if len(sources) < 2 {
			// The other part of embryology, -logy, is no word. To DeriNet, that is a derivation.
			cells[relationColumn], n.Wordkin.Type = "Type=Derivation", deriNetTypes[l.Kind]
		}
		n.Wordkin.Probability = json.Number(decimal(float64(l.Probability)))
		if name := e.graph.Rules[l.Rule].Name; name == "" || strings.ContainsAny(name, "=&|") {
			n.Wordkin.Rule = name
		} else {
			cells[relationColumn] = "Rule=" + name + "&" + cells[relationColumn]
		}
	}
	encoded, err := json.Marshal(n)
	cells[jsonColumn] = string(encoded)
	return cells, err
}
