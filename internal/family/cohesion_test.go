package family

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

// weighed links "base>derived" pairs and scores pairs from a table, the rest as fallback.
func weighed(t *testing.T, links string, scores map[string]float64, fallback float64) Splitter {
	t.Helper()
	words := word.VocabularyOf(strings.FieldsFunc(links, func(r rune) bool { return r == ' ' || r == '>' })...)
	var list []graph.Link
	for link := range strings.FieldsSeq(links) {
		base, derived, _ := strings.Cut(link, ">")
		list = append(list, graph.Link{Base: words.ID(word.Parse(base)), Derived: words.ID(word.Parse(derived)), Confidence: 1})
	}
	score := func(a, b word.ID, _ []graph.Step) float64 {
		if p, listed := scores[words.Name(a)+" "+words.Name(b)]; listed {
			return p
		}
		return fallback
	}
	for i, l := range list {
		list[i].Probability = float32(score(l.Ends()[0], l.Ends()[1], nil))
	}
	g, err := Weigh(t.Context(), words,
		tree.Choose(tree.Proposals{Words: words, Graph: graph.New(words.Len(), []graph.Rule{{Name: "r"}}, list)}), score)
	if err != nil {
		t.Fatal(err)
	}
	return Splitter{Words: words, Graph: g}
}

func show(s Splitter, threshold float32) string {
	var trees []string
	for _, tree := range s.Forest(threshold).Trees {
		text := s.Words.Name(tree[0].Entry)
		for _, node := range tree[1:] {
			text += " " + s.Words.Name(node.Parent) + ">" + s.Words.Name(node.Entry)
		}
		trees = append(trees, text)
	}
	return strings.Join(trees, " | ")
}

func TestRelativesWeakenARelatedLinkButNeverCutIt(t *testing.T) {
	// c meets {a, b} at (0.7 + 0.05/4) / (1 + 1/4) = 0.57, and by a link of 0.55 it would at 0.45.
	for probability, cohesion := range map[float64]float64{0.7: 0.57, 0.55: 0.5, 0.45: 0.37} {
		s := weighed(t, "a>b b>c", map[string]float64{"a b": 0.9, "b c": probability, "a c": 0.05}, 0)
		if l := s.Graph.Links[1]; math.Abs(float64(l.Cohesion)-cohesion) > 1e-6 || l.Probability != float32(probability) {
			t.Errorf("b>c has probability %v and cohesion %v, want %v and %v", l.Probability, l.Cohesion, probability, cohesion)
		}
		for threshold, want := range map[float32]string{0.3: "a a>b b>c", 0.6: "a a>b | c", 0.95: "a | b | c"} {
			if got := show(s, threshold); got != want {
				t.Errorf("at %v: %s, want %s", threshold, got, want)
			}
		}
	}
}

func TestLinkedAndRelatedWordsShareAFamily(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		scores := rapid.MapOf(rapid.StringMatching(`[a-h] [a-h]`), rapid.Float64Range(0, 1)).Draw(r, "scores")
		links := rapid.SliceOfN(rapid.StringMatching(`[a-h]>[a-h]`), 1, 12).Draw(r, "links")
		s := weighed(t, strings.Join(links, " "), scores, 0.52)
		forest := s.Forest(0.5)
		for _, l := range s.Graph.Links {
			if l.Probability >= 0.5 && forest.Root(l.Base) != forest.Root(l.Derived) {
				r.Fatalf("%+v joins two families", l)
			}
		}
	})
}

func TestRoots(t *testing.T) {
	for links, want := range map[string]string{
		"long>longx long>longy zzzzzzzzz>longy": "long long>longx long>longy long>zzzzzzzzz", // most descendants; the second base is a sibling
		"ab>abc abc>abcd abcd>ab":               "ab ab>abc abc>abcd",                        // a cycle: the shortest
		"w_N>w_V w_V>wer_N":                     "w_N w_N>w_V w_V>wer_N",
	} {
		got := strings.Fields(show(weighed(t, links, nil, 0.9), 0.5))
		for i, part := range strings.Fields(want) {
			if i == 0 && got[0] != part || !strings.Contains(strings.Join(got, " "), part) {
				t.Errorf("%s gives %v, want %s", links, got, want)
			}
		}
	}
}

func TestApartCutsTheWeakestLink(t *testing.T) {
	s := weighed(t, "a>b b>c c>d", map[string]float64{"b c": 0.7}, 0.9)
	s.Apart = [][2]word.ID{{0, 3}}
	if got, want := show(s, 0.5), "a a>b | c c>d"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNoFamilyOutgrowsTheBound(t *testing.T) {
	var links []string
	for i := range 2 * MaxCoherent {
		links = append(links, fmt.Sprintf("w%d>w%d", i/3, i+1))
	}
	trees := weighed(t, strings.Join(links, " "), nil, 0.99).Forest(0.5).Trees
	if len(trees[0]) > MaxCoherent || len(trees[0]) < MaxCoherent/2 {
		t.Errorf("the largest family has %d members, want just under %d", len(trees[0]), MaxCoherent)
	}
}

func TestThresholdsNest(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		scores := rapid.MapOf(rapid.StringMatching(`[a-h] [a-h]`), rapid.Float64Range(0, 1)).Draw(r, "scores")
		links := rapid.SliceOfN(rapid.StringMatching(`[a-h]>[a-h]`), 1, 12).Draw(r, "links")
		s := weighed(t, strings.Join(links, " "), scores, 0.6)
		low := rapid.Float32Range(0, 1).Draw(r, "low")
		coarse, fine := s.Forest(low), s.Forest(rapid.Float32Range(low, 1).Draw(r, "high"))
		placed := 0
		for _, tree := range fine.Trees {
			for i, node := range tree {
				if placed++; coarse.Root(node.Entry) != coarse.Root(tree[0].Entry) || i > 0 && !tree[:i].Has(node.Parent) {
					r.Fatalf("%v is no tree inside a coarser family", tree)
				}
			}
		}
		if placed != s.Words.Len() {
			r.Fatalf("the trees hold %d of %d words", placed, s.Words.Len())
		}
	})
}
