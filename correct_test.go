package wordkin_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/lexfile"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/internal/word"
)

var correctable = strings.Fields("car care caress caring careful careless cares cared cars caressed kind unkind unkindness kindness")

func lexiconToCorrect(t *testing.T) *wordkin.Lexicon {
	folder := t.TempDir()
	l, _ := buildAndSave(t, wordkin.Options{
		Links: writeFile(t, folder, "links", "base\tderived\trule\ncar\tcaress\t-ess\ncare\tcareful\t-ful\ncare\tcareless\t-less\n"+
			"care\tcaring\t-ing\nkind\tunkind\tun-\nkind\tkindness\t-ness\nkindness\tunkindness\tun-\n"),
		Forms: writeFile(t, folder, "forms", "form\tlemma\ncars\tcar\ncares\tcare\ncared\tcar\ncaressed\tcaress\n"),
	})
	return l
}

// reloaded returns a lexicon as its file gives it back.
func reloaded(l *wordkin.Lexicon, err error) (*wordkin.Lexicon, error) {
	var content bytes.Buffer
	if err != nil {
		return nil, err
	}
	if err := lexfile.Write(&content, (*query.Lexicon)(l).Data()); err != nil {
		return nil, err
	}
	return wordkin.Load(content.Bytes())
}

// describeWords gives each word's links, forms and keys.
func describeWords(l *wordkin.Lexicon) (lines []string) {
	data := (*query.Lexicon)(l).Data()
	for _, w := range correctable {
		paradigms, _ := l.Forms(w)
		segmentation, _ := l.Segment(w)
		line := fmt.Sprint(w, paradigms, segmentation)
		for _, level := range []wordkin.Level{wordkin.LevelLemma, wordkin.LevelSearch, wordkin.LevelRoot} {
			stemmer, _ := l.Stemmer(level)
			line += " " + stemmer.Stem(w)
		}
		lines = append(lines, line)
	}
	return append(lines, fmt.Sprint(data.Graph.Links))
}

func TestOriginsFormAForestAndCanBeTakenBack(t *testing.T) {
	plain := lexiconToCorrect(t)
	want := describeWords(plain)
	line := rapid.Custom(func(r *rapid.T) string {
		kind := rapid.SampledFrom([]string{"base", "base", "form", "root", "apart", "join"}).Draw(r, "kind")
		words := rapid.SampledFrom(correctable)
		return kind + " " + words.Draw(r, "a") + " " + words.Draw(r, "b")
	})
	rapid.Check(t, func(r *rapid.T) {
		lines := rapid.SliceOfN(line, 1, 5).Draw(r, "corrections")
		corrected, err := plain.WithCorrections(t.Context(), strings.Join(lines, "\n"))
		if err != nil {
			r.Skip("they contradict each other")
		}
		if corrected, err = reloaded(corrected, nil); err != nil {
			r.Fatal(err)
		}
		g := (*query.Lexicon)(corrected).Data().Graph
		for start := range word.ID(g.Len()) {
			for above, n := []word.ID{start}, 0; n < len(above); n++ {
				for _, i := range g.LinksOf(above[n]) {
					if l := g.Links[i]; l.Derived == above[n] && !l.Joined() && l.Base == start {
						r.Fatalf("entry %d comes from itself: %v", start, g.Links)
					} else if l.Derived == above[n] && !l.Joined() && !slices.Contains(above, l.Base) {
						above = append(above, l.Base)
					}
				}
			}
		}
		undone, err := reloaded(corrected.WithCorrections(t.Context(), ""))
		if err != nil {
			r.Fatal(err)
		}
		if got := describeWords(undone); !slices.Equal(got, want) {
			r.Fatalf("taken back:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	})
}
