package main

import (
	"errors"
	"io"
	"os"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/format/dump"
	"wordkin.example/wordkin/internal/word"
)

var dumpFormats = []exportFormat{
	{name: "sqlite", aliases: []string{"sqlite3"}, about: "a database of entries, links, rules, forms and keys", write: exportSQLite},
	{name: "jsonl", aliases: []string{"ndjson"}, about: "an entry a line, with its bases and forms",
		write: func(job exportJob) error { return job.stream(job.source().WriteJSONLines) }},
	{name: "words", about: "a table of each word's length, frequency, morphemes, family, affix and base", write: exportWords},
	{name: "graphml", about: "the whole graph, for Gephi, Cytoscape, igraph or NetworkX",
		write: func(job exportJob) error { return job.stream(job.source().WriteGraphML) }},
	{name: "dot", aliases: []string{"graphviz"},
		about: "a drawing for Graphviz, of the families of WORD... or of all", takesWords: true, write: exportDOT},
}

func (job exportJob) source() dump.Source {
	return dump.Source{Lexicon: job.data, Forest: family.SplitterOf(job.data).Forest(job.data.Threshold())}
}

func exportSQLite(job exportJob) error {
	if job.path == "" && isTerminal(os.Stdout) {
		return errors.New("a database cannot be shown on a terminal; name a file with -o")
	}
	// A journal beside the file means that the old database is in use. SQLite would replay that journal into our new
	// database.
	for _, journal := range []string{job.path + "-wal", job.path + "-journal"} {
		if info, err := os.Stat(journal); job.path != "" && err == nil && info.Size() > 0 {
			return errors.New(job.path + " is in use, as " + journal + " shows; close it or choose another name")
		}
	}
	return job.stream(func(w io.Writer) error { return job.source().WriteSQLite(job.cmd.Context(), w) })
}

func exportDOT(job exportJob) error {
	words := job.data.Vocabulary
	var around []word.ID
	for _, w := range job.words {
		kin, err := job.lexicon.Family(w)
		if err != nil {
			return err
		}
		for _, family := range kin.Families {
			// Find gives walk_N and walk_V for an untagged walk too, so we keep only the entry with exactly this name.
			for _, id := range words.Find(word.Parse(family.Entries[0])) {
				if words.Name(id) == family.Entries[0] {
					around = append(around, id)
				}
			}
		}
	}
	return job.stream(func(w io.Writer) error { return job.source().WriteDOT(w, around) })
}
