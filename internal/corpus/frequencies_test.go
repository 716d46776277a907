package corpus

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/word"
)

func TestAddCounts(t *testing.T) {
	counted := func(spelling string, n float64) word.Counted {
		return word.Counted{Entry: word.Entry{Lemma: spelling}, Frequency: n}
	}
	for want, list := range map[string][]word.Counted{
		// The text has Essen three times and essen once, so with half a token each they share 3.5 to 1.5.
		"Essen:73 app:9+ essen:31 selten:1": {counted("essen", 100), counted("app", 9), counted("selten", 1)},
		"App:9+ Essen:3 essen:101":          {counted("essen", 100), counted("App", 9)},
	} {
		text := &Text{
			Spellings: []Spelling{{Text: "Essen", Count: 3, Known: true}, {Text: "essen", Count: 1, Known: true}}, Tokens: 4, MinCount: 2,
		}
		text.AddCounts(list)
		var got []string
		var sum float64
		for _, s := range text.Spellings {
			got, sum = append(got, fmt.Sprint(s.Text, ":", s.Count)+map[bool]string{true: "+"}[s.Common]), sum+s.Count
		}
		if slices.Sort(got); strings.Join(got, " ") != want || text.Tokens != int64(sum) {
			t.Errorf("got %v in %d tokens, want %s", got, text.Tokens, want)
		}
	}
}
