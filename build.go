package wordkin

import (
	"context"

	"wordkin.example/wordkin/internal/build"
	"wordkin.example/wordkin/internal/query"
)

// Build makes a lexicon. The same inputs and options give the same lexicon,
// whatever the number of cores. It stops early if ctx ends.
func Build(ctx context.Context, o Options) (*Lexicon, error) {
	return built(build.Run(ctx, o.internal()))
}

// Import makes a lexicon of a published resource, such as DErivBase, without judging it. Unlike Build, it rejects no link
// of o.Links, so the resource's families stay whole. If the file gives probabilities, the families are clustered by
// those.
func Import(ctx context.Context, o Options) (*Lexicon, error) {
	options := o.internal()
	options.Import = true
	return built(build.Run(ctx, options))
}

func built(result build.Result, err error) (*Lexicon, error) {
	if err != nil {
		return nil, err
	}
	return (*Lexicon)(query.New(result.Lexicon, query.Report(result.Report))), nil
}
