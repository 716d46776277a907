package corpus

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"wordkin.example/wordkin/internal/word"
)

// AllSpellings returns every spelling in the corpus, case-folded and sorted. Unlike Spellings it has even the rarest, so
// it can take much memory on a large corpus. It also has the pieces that a stemmer cuts a spelling into, such as fax and
// modem from fax-modem.
func (t *Text) AllSpellings(ctx context.Context) ([]string, error) {
	if t.parts == nil {
		return nil, nil
	}
	var lock sync.Mutex
	all := map[string]bool{}
	err := t.parts.eachTypeList(ctx, func(_ *storedPart, types []byte) error {
		lock.Lock()
		defer lock.Unlock()
		for text := range typesOf(types) {
			if token, isTagged := parseTagged(text); isTagged {
				text = token.form
			}
			folded := word.Fold(text)
			if all[folded] {
				continue
			}
			folded = strings.Clone(folded) // text is a view of a buffer that is used again
			all[folded] = true
			for start, end := word.NextToken(folded, 0); start < end; start, end = word.NextToken(folded, end) {
				all[folded[start:end]] = true
			}
		}
		return nil
	})
	return slices.Sorted(maps.Keys(all)), err
}
