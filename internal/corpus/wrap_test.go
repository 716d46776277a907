package corpus

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"wordkin.example/wordkin/internal/word"
)

// wrap breaks a paragraph at spaces and, if asked, also inside long words.
func wrap(paragraph string, width int, divide bool) string {
	text, line := "", ""
	for w := range strings.FieldsSeq(paragraph) {
		switch room := width - len(line) - len(" -"); {
		case len(line)+1+len(w) <= width:
			line = strings.TrimSpace(line + " " + w)
		case divide && room >= 3 && len(w)-room >= 4 && word.IsWordLike(w) && !strings.Contains(w, "-"):
			text, line = text+line+" "+w[:room]+"-\n", w[room:]
		default:
			text, line = text+line+"\n", w
		}
	}
	return text + line
}

var book = []string{
	"The Harbour",
	"When the government closed the harbour, the well-known fishermen of Port Ellen went to London and asked the governor for " +
		"their boats. He listened politely, consulted his secretaries, and promised nothing that anybody could remember afterwards.",
	"\"Go home,\" he said.",
	"They travelled home through the mountains, singing about the government and its secretaries, " +
		"until the harbour lights of Port Ellen appeared.",
}

func TestWrappedBookCountsAsTheUnwrappedOne(t *testing.T) {
	want := countText(t, strings.Join(book, "\n"), Options{})
	for _, width := range []int{40, 55, 60, 70, 72, 80, 100} {
		for _, between := range []string{"\n\n", "\r\n\r\n", "\n"} {
			var files []string
			var paragraphs []string
			for _, paragraph := range book {
				paragraphs = append(paragraphs, wrap(paragraph, width, width%20 == 0))
				files = append(files, write(t, t.TempDir(), "paragraph.txt", paragraphs[len(paragraphs)-1]))
			}
			for _, got := range []counted{countText(t, strings.Join(paragraphs, between), Options{}), mustCount(t, Options{}, files...)} {
				if difference := cmp.Diff(want, got, cmp.AllowUnexported(word.Vocabulary{}), cmpopts.IgnoreUnexported(Text{})); difference != "" {
					t.Fatalf("at %d columns, with %q between paragraphs:\n%.800s", width, between, difference)
				}
			}
		}
	}
}

func TestLinesThatAreNotWrappedStayApart(t *testing.T) {
	for _, text := range []string{
		"the cat sat on the mat all day long\nthe dog lay on the rug all night\n",
		"Shall we walk down to the harbour wall\nAnd watch the boats come sailing in tonight\n" +
			"Or stay at home\nBeside the fire and talk of nothing much\n",
		strings.Repeat("The same line without any full stop\n", 600),
		strings.Repeat("A paragraph. ", 20) + "\nThe first item of a list, which has about this length,\nand the second.\n",
	} {
		var out strings.Builder
		u := newUnwrapper(&out)
		if _, _ = u.copyString(text), u.out.Flush(); strings.Count(out.String(), "\n") != strings.Count(text, "\n") {
			t.Errorf("lines are joined: %.200q", &out)
		}
	}
}

func TestHyphenAtTheEndOfALine(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"the govern-\nment", "government:1 the:1"},
		{"the govern\u00ad\n  ment, govern¬\nment", "government:2 the:1"},
		{"ping-\npong, ping-pong", "ping-pong:2"},
		{"well-\nknown, well, known, well", "known:2 well:3"},
		{"with-\nout, with, out, without", "out:1 with:1 without:2"},
		{"Lehr-\nund" + strings.Repeat(" und", 20), "Lehr:1 und:21"},
		{"a dash -\nthen", "a:1 dash:1 then:1"},
	} {
		if got := entries(countText(t, c.text, Options{})); got != c.want {
			t.Errorf("entries of %q = %s, want %s", c.text, got, c.want)
		}
	}
	// The spelling may be in another shard.
	folder := t.TempDir()
	c := mustCount(t, Options{}, write(t, folder, "a", countFile(t, "ping-\npong")), write(t, folder, "b", "ping-pong"))
	if got, want := entries(c), "ping-pong:2"; got != want {
		t.Errorf("entries = %s, want %s", got, want)
	}
}
