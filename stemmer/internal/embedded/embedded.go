// Package embedded opens the word table that a language's package holds, when it is first needed. In goes an
// embedded file such as de.wkt, and out come its table and the stemmer that gives Häusern the key Haus.
package embedded

import (
	"sync"

	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/stemmer"
)

// A Language has a table, and the stemmer for its default level.
type Language struct {
	Table   func() *stemmer.Table
	Stemmer func() *stemmer.Stemmer
}

// New returns the Language for the content of an embedded table file. The content is a part of the program, so we do
// not verify its checksum. That way, only the pages that look-ups touch are ever read from the disk.
func New(content string) Language {
	open := sync.OnceValue(func() *stemmer.Table { return (*stemmer.Table)(must(table.Open(content))) })
	return Language{open, sync.OnceValue(func() *stemmer.Stemmer { return must(open().Stemmer(stemmer.Search)) })}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic("a built-in stemmer: " + err.Error())
	}
	return value
}
