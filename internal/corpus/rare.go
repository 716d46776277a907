package corpus

import (
	"context"
	"slices"
	"strings"
	"sync"

	"wordkin.example/wordkin/internal/word"
)

// rareWords returns the untagged words that were too rare to become Spellings, case-folded and sorted. It returns nil
// for a text of over 50 million tokens.
func (t *tokenised) rareWords(ctx context.Context, units *unitTable) (rare []string, err error) {
	// A larger text has millions of them, which would take too much memory and time.
	const mostTokens = 50_000_000
	if t.tokens > mostTokens {
		return nil, nil
	}
	var adding sync.Mutex
	err = t.eachTypeList(ctx, func(_ *storedPart, types []byte) error {
		adding.Lock()
		defer adding.Unlock()
		for text := range typesOf(types) {
			if _, common := units.byText[text]; !common && word.IsWordLike(text) {
				rare = append(rare, strings.Clone(word.Fold(text))) // the text lies in a buffer that is used again
			}
		}
		return nil
	})
	slices.Sort(rare)
	return slices.Compact(rare), err
}
