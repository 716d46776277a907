package wordkin

import (
	"context"
	"fmt"
	"io"

	"wordkin.example/wordkin/internal/format"
)

// A Format is a kind of file in which derivational lexicons are published.
// Build and Import read them all. docs/formats.md describes them.
type Format string

// The formats that Export writes.
const (
	DErivBaseFamilies      Format = "derivbase-families"
	DErivBasePaths         Format = "derivbase-paths"
	DErivBaseProbabilities Format = "derivbase-probabilities"
	DeriNet                Format = "derinet"
	MorphyNet              Format = "morphynet"
	TSV                    Format = "tsv"
)

// Export writes the lexicon's families in a format. With LevelFamily it writes the coherent families, and with LevelRoot
// the morphological ones. Any other level is an error.
func (l *Lexicon) Export(ctx context.Context, w io.Writer, to Format, level Level) error {
	if level != LevelFamily && level != LevelRoot {
		return fmt.Errorf("%s is written at level %s or %s, not %q", to, LevelFamily, LevelRoot, level)
	}
	e := format.ExportOf(l.data(), level == LevelRoot)
	switch to {
	case DErivBaseFamilies:
		return e.WriteFamilies(w)
	case DErivBasePaths:
		return e.WritePaths(ctx, w)
	case DErivBaseProbabilities:
		scorer, err := l.opened().Scorer()
		if err != nil {
			return err
		}
		return e.WriteProbabilities(ctx, w, scorer.Along)
	case DeriNet:
		var err error
		if e.Segmenter, err = l.opened().Segmenter(); err != nil {
			return err
		}
		return e.WriteDeriNet(w)
	case MorphyNet:
		return e.WriteMorphyNet(w)
	case TSV:
		return e.WriteTSV(w)
	}
	return fmt.Errorf("unknown format %q", to)
}
