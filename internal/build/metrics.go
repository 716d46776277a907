package build

import (
	"context"

	"wordkin.example/wordkin/internal/discover"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/metric"
	"wordkin.example/wordkin/internal/word"
)

// BareMetrics returns the similarity metrics for a word list that has no lexicon. The combined metric needs links, so
// it runs discovery when it is first used.
func BareMetrics(words *word.Vocabulary, options metric.Options) *metric.Set {
	return metric.NewSet(words, func(ctx context.Context) (metric.Links, error) {
		found, err := discover.Run(ctx, discover.Input{Vocabulary: words, Seed: options.Seed})
		return metric.Links{Graph: graph.New(words.Len(), found.Rules, found.Links)}, err
	}, options)
}
