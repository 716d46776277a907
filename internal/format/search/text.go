package search

import (
	"encoding/json"
	"strings"
)

// join writes each of some values, with a separator between them.
func join[T any](values []T, separator string, write func(T) string) string {
	written := make([]string, len(values))
	for i, value := range values {
		written[i] = write(value)
	}
	return strings.Join(written, separator)
}

// toJSON is for this package's own types, which always marshal.
func toJSON[T any](value T) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSpace(text.String())
}
