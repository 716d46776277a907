package wordkin

import (
	"context"
	"errors"
	"io"

	"wordkin.example/wordkin/internal/corpus"
	"wordkin.example/wordkin/internal/input"
	"wordkin.example/wordkin/internal/output"
)

// CountOptions say how the text of a shard is stored.
type CountOptions struct {
	// Encoding is that of files which are not UTF-8, such as "windows-1252".
	Encoding string
	// Field names the text in JSON Lines and CSV. The default is "text".
	Field string
}

// A CountReport says what [Count] read.
type CountReport struct {
	Files  int   `json:"files"`
	Tokens int64 `json:"tokens"`
	// Skipped lists the files that were found in folders and passed over, because they are not corpus files.
	Skipped []string `json:"skipped"`
	// Omitted counts the records and sheets that held no text.
	Omitted []Omission `json:"omitted,omitempty"`
}

// Count tokenises one shard of a large corpus, and writes a count file to path. The text names files, folders, or "-" for
// standard input. Give Build any number of count files in Options.Text, and the result is the same as from the text
// itself, whatever the build's words, forms and rules. If Count fails, an old file at path stays as it was.
func Count(ctx context.Context, text []string, path string, options CountOptions) (CountReport, error) {
	files, skipped, err := corpus.Files(text, options.Field)
	if err != nil {
		return CountReport{}, err
	}
	if err := output.Check(path, files...); err != nil {
		return CountReport{}, err
	}
	report := CountReport{Files: len(files), Skipped: append([]string{}, skipped...)}
	var counting error
	var skips input.Skips
	err = output.Replace(ctx, path, func(w io.Writer) error {
		report.Tokens, counting = corpus.WriteCounts(ctx, w, files,
			corpus.Options{Encoding: options.Encoding, Field: options.Field, Skips: &skips})
		return counting
	})
	if _, unreadable := errors.AsType[*input.Error](counting); unreadable { // not a failure to write
		return CountReport{}, counting
	}
	report.Omitted = skips.List()
	return report, err
}
