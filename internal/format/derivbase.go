package format

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/word"
)

// DErivBase's files separate fields by spaces, and mark rules by > and *. They have no way to escape those characters,
// since German lemmas do not contain them. Other lexicons' may, so we escape them as URLs do: ice%20cream.
var (
	escaper   = strings.NewReplacer("%", "%25", " ", "%20", ">", "%3E", "*", "%2A", "#", "%23", ";", "%3B", "|", "%7C")
	unescaper = strings.NewReplacer("%25", "%", "%20", " ", "%3E", ">", "%2A", "*", "%23", "#", "%3B", ";", "%7C", "|", "%5F", "_")
)

// noTag marks an untagged word among tagged ones, since readers of DErivBase split every entry at its last underscore.
const noTag = "_U"

func hasNoTag(field string) bool { return strings.HasSuffix(field, noTag) }

func fields(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' })
}

func parseEntry(field string) (word.Entry, error) {
	field = strings.TrimSuffix(field, noTag)
	if strings.Contains(field, "%") {
		field = unescaper.Replace(field)
	}
	e := word.Parse(field)
	return e, checkLemma(e.Lemma)
}

func checkLemma(lemma string) error {
	if lemma == "" {
		return errors.New("a lemma is empty")
	}
	if utf8.RuneCountInString(lemma) > word.MaxLength {
		return fmt.Errorf("%.40q is longer than the limit of %d characters for a word", lemma, word.MaxLength)
	}
	return nil
}

// derivBaseNames returns each entry as lemma_POS, with a noun's gender if it has just one. A lexicon without any tags gets bare lemmas.
func (e *Export) derivBaseNames() []string {
	names := make([]string, e.words.Len())
	tagged := slices.ContainsFunc(e.words.Entries(), func(c word.Counted) bool { return c.POS != word.Untagged })
	for id, entry := range e.words.Entries() {
		name := e.words.Name(word.ID(id))
		if entry.POS == word.Noun && bits.OnesCount8(uint8(entry.Gender)) == 1 {
			name = entry.String() + entry.Gender.String()
		}
		if names[id] = escaper.Replace(name); tagged && entry.POS == word.Untagged {
			names[id] += noTag
		} else if start, found := strings.CutSuffix(names[id], noTag); found {
			names[id] = start + "%5FU"
		}
	}
	return names
}

func isTagged(field string) bool {
	return (word.Parse(field).POS != word.Untagged || hasNoTag(field)) && !strings.ContainsAny(field, ",;|")
}

func isTaggedFamilies(lines []string) bool {
	return most(lines, func(line string) bool {
		return !slices.ContainsFunc(fields(line), func(field string) bool { return !isTagged(field) })
	})
}

// allOfLength reports whether every line that starts with a tagged entry has exactly n fields.
func allOfLength(lines []string, n int) bool {
	return !slices.ContainsFunc(lines, func(line string) bool { return isTagged(fields(line)[0]) && len(fields(line)) != n })
}

// isBareFamilies reports whether the lines are families without tags, such as "walk walker walking". They must be told
// from running text, which repeats its words, and from a table of links, whose rows all have two or three cells.
func isBareFamilies(lines []string) bool {
	seen, lengths := map[string]bool{}, map[int]bool{}
	for _, line := range lines {
		if strings.ContainsAny(line, "\t;|") || strings.Contains(line, ", ") {
			return false
		}
		lengths[len(fields(line))] = true
		for _, field := range fields(line) {
			if seen[field] {
				return false
			}
			seen[field] = true
		}
	}
	if most(lines, func(line string) bool { return strings.Contains(line, ",") }) {
		return false
	}
	triples := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return len(fields(line)) != 3 })
	return most(triples, thirdIsKin) || len(lengths) > 2 || len(lengths) == 2 && (!lengths[2] || !lengths[3])
}

// thirdIsKin tells the family "walk walker walking" from the link "walk walker -er".
func thirdIsKin(line string) bool {
	const stem = 3
	f := fields(line)
	for i := range f {
		f[i] = word.Loose(f[i])
	}
	return word.IsWordLike(f[2]) && !strings.HasSuffix(f[2], "-") &&
		!strings.HasSuffix(f[1], f[2]) && overlap(f[0], f[2]) >= min(stem, len(f[0]))
}

func tooManyMembers(n int) error {
	return fmt.Errorf("this family has %d members; the limit is %d", n, family.MaxFamily)
}

// unescapePairs undoes DErivBase's escapes in links. A families file whose lines all have two words cannot be told from a
// table of links, and is read as one, so its escapes are still there.
func unescapePairs(links []word.Link) {
	for i := range links {
		for _, e := range []*word.Entry{&links[i].Base, &links[i].Derived} {
			if e.POS == word.Untagged {
				e.Lemma = strings.TrimSuffix(e.Lemma, noTag)
			}
			e.Lemma = unescaper.Replace(e.Lemma)
		}
	}
}

// readFamilies reads DErivBase's families file, which has a family on each line. The file does not say which word is made
// from which, so we guess the links from the spellings.
func readFamilies(file input.File) (*Import, error) {
	imported := &Import{}
	return imported, eachLine(file, func(_ int, line string) error {
		members := fields(line)
		if len(members) > family.MaxFamily {
			return tooManyMembers(len(members))
		}
		start := len(imported.Words)
		for _, field := range members {
			e, err := parseEntry(field)
			if err != nil {
				return err
			}
			tagged := start > 0 && imported.Words[0].POS != word.Untagged
			if tagged && e.POS == word.Untagged && strings.Contains(field, "_") && !hasNoTag(field) {
				return fmt.Errorf("%.40q has no known tag; want N, Nm, Nf, Nn, A or V after the last underscore", field)
			}
			imported.Words = append(imported.Words, e)
		}
		imported.Links = append(imported.Links, guessTree(imported.Words[start:])...)
		return nil
	})
}

// WriteFamilies writes DErivBase's families file: a family a line, root first.
func (e *Export) WriteFamilies(w io.Writer) error {
	out, names := bufio.NewWriter(w), e.derivBaseNames()
	for _, tree := range e.trees {
		members := make([]string, len(tree))
		for i, node := range tree {
			members[i] = names[node.Entry]
		}
		writeRow(out, strings.Join(members, " "))
	}
	return out.Flush()
}

func isPaths(lines []string) bool {
	return most(lines, func(line string) bool {
		f := fields(line)
		return len(f) >= 6 && strings.HasSuffix(f[4], ">")
	})
}

// readPaths reads DErivBase's rule paths, and makes a link of each step. A line has two lemmas, the number of steps
// between them, and the path. A rule that is followed backwards ends in *> instead of >.
//
//	Abrechnen_Nn abrechnen_V 1 Abrechnen_Nn dNV09> abrechnen_V
func readPaths(file input.File) (*Import, error) {
	imported := &Import{}
	// Most steps stand in many paths, so each is parsed only once.
	seen, known := map[[3]string]bool{}, map[word.Link]bool{}
	return imported, eachLine(file, func(_ int, line string) error {
		f, steps := fields(line), 0
		for i := 4; i < len(f)-1; i++ {
			if !strings.HasSuffix(f[i], ">") {
				continue
			}
			steps++
			if step := [3]string(f[i-1 : i+2]); !seen[step] {
				seen[step] = true
				l, err := parseStep(step)
				if err != nil {
					return err
				}
				if !known[l] {
					known[l], imported.Links = true, append(imported.Links, l)
				}
			}
		}
		if steps == 0 || f[2] != strconv.Itoa(steps) {
			return errors.New(
				"want two lemmas, a length and a path of that length, as in: Abrechnen_Nn abrechnen_V 1 Abrechnen_Nn dNV09> abrechnen_V")
		}
		return nil
	})
}

func parseStep(step [3]string) (l word.Link, err error) {
	name, backward := strings.CutSuffix(strings.TrimSuffix(step[1], ">"), "*")
	if l.Rule = word.Normalize(unescaper.Replace(name)); backward {
		step[0], step[2] = step[2], step[0]
	}
	if l.Base, err = parseEntry(step[0]); err == nil {
		l.Derived, err = parseEntry(step[2])
	}
	return l, err
}

// WritePaths writes DErivBase's rule paths: a shortest one for each pair of each family.
func (e *Export) WritePaths(ctx context.Context, w io.Writer) error {
	names, rules := e.derivBaseNames(), make([]string, len(e.graph.Rules))
	for i, r := range e.graph.Rules {
		rules[i] = escaper.Replace(r.Name)
	}
	return e.writePairs(ctx, w, func(text []byte, a, b word.ID, path []graph.Step) []byte {
		text = fmt.Appendf(text, "%s %s %d %[1]s", names[a], names[b], len(path))
		for _, step := range path {
			l, arrow := e.graph.Links[step.Link], "> "
			if a = l.Other(a); step.Backward {
				arrow = "*> "
			}
			text = append(text, " "+rules[l.Rule]+arrow+names[a]...)
		}
		return append(text, '\n')
	})
}

// isProbabilities reports whether the lines each have two words and a probability. At least one must be a fraction, since
// a column of only 0 and 1 could be the names of rules.
func isProbabilities(lines []string) bool {
	fraction := false
	return most(lines, func(line string) bool {
		f := fields(line)
		if len(f) != 3 {
			return false
		}
		_, err := parseProbability(f[2])
		fraction = fraction || err == nil && strings.ContainsAny(f[2], ".,")
		return err == nil
	}) && fraction
}

func parseProbability(field string) (float32, error) {
	p, err := strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 32)
	if err != nil || !(p >= 0 && p <= 1) {
		return 0, fmt.Errorf("%.40q is no probability from 0 to 1", field)
	}
	return float32(p), nil
}

// sameFamily is the rule of a link that says only that two words share a family.
const sameFamily = "kin"

// readProbabilities keeps every pair as a link, so that no probability is lost.
func readProbabilities(file input.File) (*Import, error) {
	imported, first := &Import{}, true
	return imported, eachLine(file, func(_ int, line string) error {
		f := fields(line)
		header := first && !strings.ContainsAny(f[len(f)-1], "0123456789")
		if first = false; header {
			return nil
		}
		if len(f) != 3 {
			return errors.New("want two lemmas and a probability")
		}
		a, errA := parseEntry(f[0])
		b, errB := parseEntry(f[1])
		p, err := parseProbability(f[2])
		imported.addPair(a, b, p)
		return cmp.Or(errA, errB, err)
	})
}

func (in *Import) addPair(a, b word.Entry, p float32) {
	if compareSimplicity(a, b) > 0 {
		a, b = b, a
	}
	in.Links, in.Probabilities = append(in.Links, word.Link{Base: a, Derived: b, Rule: sameFamily}), append(in.Probabilities, p)
}

// WriteProbabilities writes DErivBase's probabilities file: for each pair of words in a family, the probability that they
// are related. If a link joins the two, that is the link's probability. Otherwise it comes from score, which is called
// from several goroutines.
func (e *Export) WriteProbabilities(ctx context.Context, w io.Writer, score family.Scorer) error {
	names := e.derivBaseNames()
	return e.writePairs(ctx, w, func(text []byte, a, b word.ID, path []graph.Step) []byte {
		p := float64(e.graph.Links[path[0].Link].Probability)
		if len(path) > 1 {
			whole := make([]graph.Step, len(path))
			for i, step := range path {
				whole[i] = graph.Step{Link: e.wholeLink[step.Link], Backward: step.Backward}
			}
			p = score(a, b, whole)
		}
		return append(text, names[a]+" "+names[b]+" "+decimal(p)+"\n"...)
	})
}
