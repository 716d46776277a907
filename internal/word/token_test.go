package word

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"
	"github.com/clipperhouse/uax29/v2/words"
	"pgregory.net/rapid"
)

func spans(text string) (all [][2]int) {
	for start, end := NextToken(text, 0); start < len(text); start, end = NextToken(text, end) {
		all = append(all, [2]int{start, end})
	}
	return all
}

// marked joins the words of text by spaces, with a bar at each sentence end.
func marked(text string) string {
	var out []string
	all := spans(text)
	for i, span := range all {
		if i > 0 && SentenceEnds(text, all[i-1][1], span[0]) {
			out = append(out, "|")
		}
		out = append(out, text[span[0]:span[1]])
	}
	return strings.Join(out, " ")
}

func TestWordsAndSentences(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"", ""},
		{" ... ", ""},
		{"Don't stop, well-known friend. It's 3.14!", "Don't stop well known friend | It's 3.14"},
		{"See e.g. this one.\nnext line", "See e.g this one | next line"},
		{`He said "Go." Then 'left'.`, "He said Go | Then left"},
		{"„Grüße“, sagte sie – größer? Ja.", "Grüße sagte sie größer | Ja"},
		{"İstanbul'da ışık var. Iğdır", "İstanbul'da ışık var | Iğdır"},
		{"Ο λόγος είναι. Ναι", "Ο λόγος είναι | Ναι"},
		{"Съешь ещё. Да", "Съешь ещё | Да"},
		{"यह हिन्दी है। ठीक", "यह हिन्दी है | ठीक"},
		{"l’homme cafe\u0301 Ver\u00adkauf", "l’homme cafe\u0301 Ver\u00adkauf"},
	} {
		if got := marked(c.text); got != c.want {
			t.Errorf("marked(%q) = %q, want %q", c.text, got, c.want)
		}
	}
}

// checkAgainstLibrary holds both fast paths to the library's view of the whole text.
func checkAgainstLibrary(t interface{ Fatalf(string, ...any) }, text string) {
	var want [][2]int
	for segments := words.FromString(text); segments.Next(); {
		if isWord(segments.Value()) {
			want = append(want, [2]int{segments.Start(), segments.End()})
		}
	}
	if got := spans(text); !slices.Equal(got, want) {
		t.Fatalf("words of %q = %v, want %v", text, got, want)
	}
	if len(text) > reach {
		return
	}
	var ends []int
	for segments := sentences.FromString(text); segments.Next(); {
		ends = append(ends, segments.End())
	}
	for i := 1; i < len(want); i++ {
		end, next := want[i-1][1], want[i][0]
		wantEnd := slices.ContainsFunc(ends, func(at int) bool { return end < at && at <= next })
		if got := SentenceEnds(text, end, next); got != wantEnd {
			t.Fatalf("SentenceEnds(%q, %d, %d) = %v, want %v", text, end, next, got, wantEnd)
		}
	}
}

func TestEqualsLibrary(t *testing.T) {
	pieces := strings.Split("a|z|@|[|`|{|extraordinarily|word|Word|A|7|ä|Ж|ς|क|ि|א|カ|漢|_| | | |.|. "+
		"|,|:|;|'|’|\"|-|!|?|)|\n|\r|\u0301|\u00ad|\u200d|\u00a0|।|🙂|×|·", "|")
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			checkAgainstLibrary(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12).Draw(t, "pieces"), ""))
		}
	})
	for r := range rune(0x800) {
		checkAgainstLibrary(t, "a"+string(r)+"b "+string(r)+" c."+string(r))
	}
}

func FuzzEqualsLibrary(f *testing.F) {
	f.Add("Don't stop. „Größe“ 3.14, l’homme?\nयह है।")
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) {
			checkAgainstLibrary(t, text)
		} else {
			marked(text) // must end, and not panic
		}
	})
}

const sample = "The governor's men didn't govern well, and the corner shop closed. „Verkäufer“ sells corn – at 3.50 a pound.\n"

func TestDoesNotAllocate(t *testing.T) {
	allocations := testing.AllocsPerRun(10, func() {
		previous := 0
		for start, end := NextToken(sample, 0); start < len(sample); start, end = NextToken(sample, end) {
			SentenceEnds(sample, previous, start)
			previous = end
		}
	})
	if allocations != 0 {
		t.Errorf("scanning allocates %v times, want 0", allocations)
	}
}

func BenchmarkWords(b *testing.B) {
	text := strings.Repeat(sample, 100)
	b.Run("token", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			for end := 0; end < len(text); {
				_, end = NextToken(text, end)
			}
		}
	})
	b.Run("uax29", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			for segments := words.FromString(text); segments.Next(); {
				isWord(segments.Value())
			}
		}
	})
}
