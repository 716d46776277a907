package tree

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// proposalsOf takes words with their frequencies, and links as "base rule derived", all apart by commas.
func proposalsOf(counts, links string) Proposals {
	var entries []word.Counted
	for counted := range strings.SplitSeq(counts, ",") {
		f := strings.Fields(counted)
		frequency, _ := strconv.ParseFloat(f[1], 64)
		entries = append(entries, word.Counted{Entry: word.Parse(f[0]), Frequency: frequency})
	}
	b := &graph.Builder{Words: word.NewVocabulary(entries)}
	for link := range strings.SplitSeq(links, ",") {
		f := strings.Fields(link)
		b.Links = append(b.Links, graph.Link{
			Base: b.Words.Exactly(word.Parse(f[0])), Derived: b.Words.Exactly(word.Parse(f[2])),
			Rule:   b.Rule(graph.Rule{Name: f[1], Definition: "x"}),
			Source: graph.FromRules, Confidence: 0.95,
		})
	}
	return Proposals{Words: b.Words, Graph: b.Graph()}
}

func shown(p Proposals) (links []string) {
	for _, l := range Choose(p).Links {
		links = append(links, p.Words.Name(l.Base)+" "+p.Words.Name(l.Derived)+" "+strconv.Itoa(int(l.Rank)))
	}
	return links
}

func TestTheLikelierBaseWinsAndOneInAnotherTreeIsDropped(t *testing.T) {
	for _, test := range []struct{ language, counts, links, want string }{
		{"", "rock_N 900, roc_N 1, rocky_A 90", "rock_N -y rocky_A, roc_N -y rocky_A", "rock_N rocky_A 0"},
		{"fr", "lent_A 500, lente_N 5, lentement_B 400", "lent_A -ment lentement_B, lente_N -ment lentement_B", "lent_A lentement_B 0"},
		{"", "oil_N 900, oil_V 9", "oil_N conversion/NV oil_V, oil_V conversion/VN oil_N", "oil_N oil_V 0"},
	} {
		p := proposalsOf(test.counts, test.links)
		if p.Language = test.language; !slices.Equal(shown(p), []string{test.want}) {
			t.Errorf("%s gave %q, want %s", test.links, shown(p), test.want)
		}
	}
}

func TestARankThatIsSettledStands(t *testing.T) {
	p := proposalsOf("rock_N 900, roc_N 1, rocky_A 90", "rock_N -y rocky_A, roc_N -y rocky_A")
	p.Graph.Links[0].Ranked = true
	if got, want := shown(p), []string{"roc_N rocky_A 0"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAGivenLinkAlwaysStays(t *testing.T) {
	p := proposalsOf("rock_N 900, roc_N 1, rocky_A 90", "rock_N -y rocky_A, roc_N -y rocky_A")
	for i := range p.Graph.Links {
		p.Graph.Links[i].Source = graph.FromFile
	}
	if got, want := shown(p), []string{"roc_N rocky_A 1", "rock_N rocky_A 0"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRankedLinksNeverMakeACircle(t *testing.T) {
	words := word.VocabularyOf("a", "ab", "abc", "b", "ba", "cab")
	rapid.Check(t, func(t *rapid.T) {
		id := rapid.Map(rapid.IntRange(0, words.Len()-1), func(i int) word.ID { return word.ID(i) })
		links := rapid.SliceOf(rapid.Custom(func(t *rapid.T) graph.Link {
			return graph.Link{
				Base: id.Draw(t, "base"), Derived: id.Draw(t, "derived"), Confidence: rapid.Float32Range(0, 1).Draw(t, "confidence"),
				Source: rapid.SampledFrom([]graph.Source{graph.FromRules, graph.FromFile}).Draw(t, "source"), Ranked: rapid.Bool().Draw(t, "ranked"),
			}
		})).Draw(t, "links")
		g := Choose(Proposals{Words: words, Graph: graph.New(words.Len(), []graph.Rule{{}}, links)})
		depth, ranks := make([]int, words.Len()), map[[2]int]bool{}
		for range words.Len() + 1 {
			clear(ranks)
			for _, l := range g.Links {
				if key := [2]int{int(l.Derived), int(l.Rank)}; l.Rank != graph.Unranked {
					if depth[l.Derived] = max(depth[l.Derived], depth[l.Base]+1); ranks[key] || depth[l.Derived] >= words.Len() {
						t.Fatalf("%+v repeats a rank or closes a circle", l)
					}
					ranks[key] = true
				}
			}
		}
	})
}
