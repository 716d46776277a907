package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/format/search"
	"wordkin.example/wordkin/internal/lang"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/internal/table"
)

var searchFirst = []table.Level{table.Search, table.Lemma, table.Family, table.Root}

var engineFormats = []exportFormat{
	engineFormat(search.Elasticsearch, exportTable, "stemmer_override rules, for OpenSearch too", "opensearch", "es"),
	engineFormat(search.Solr, exportTable, "a StemmerOverrideFilter dictionary", "lucene"),
	engineFormat(search.SolrSynonyms, exportTable, "explicit synonyms for Solr and Lucene", "synonyms"),
	engineFormat(search.SolrWeighted, exportWeighted, "synonyms with boosts, which expand Solr's queries", "weighted-synonyms"),
	engineFormat(search.Postgres, exportTable, "a synonym dictionary (.syn)", "postgresql"),
	engineFormat(search.PostgresTable, exportTable, "rows for a table, where the server takes no files"),
}

func engineFormat(engine search.Engine, write func(exportJob, search.Engine) error, about string, aliases ...string) exportFormat {
	return exportFormat{
		name: engine.Name, aliases: aliases, about: about, levels: searchFirst, forEngine: true,
		write: func(job exportJob) error { return write(job, engine) },
	}
}

// engineTable returns the table of words and keys to write for a search engine. It also returns the setup, from which
// the engine's configuration is made. That configuration refers to the exported file by the name in file.
func (job exportJob) engineTable(engine search.Engine, file string) (*search.Table, search.Setup, error) {
	ctx, code := job.cmd.Context(), job.data.Manifest.Language
	var words []search.Word
	add := func(spelling, key string, frequency float32, predicted bool) {
		words = append(words, search.Word{Spelling: spelling, Key: key, Frequency: frequency, Predicted: predicted})
	}
	stemmer, err := job.lexicon.Stemmer(wordkin.Level(job.level.String()))
	if err := cmp.Or(err, (*query.Lexicon)(job.lexicon).Spellings(ctx, job.level, job.engine.unseen, add)); err != nil {
		return nil, search.Setup{}, err
	}
	analyzer, orthography := search.NewAnalyzer(words, stemmer, code, lang.Clitics(code)), lang.Of(code).Orthography
	analyzer.DropEndings(orthography.Marks, orthography.Endings)
	setup := search.Setup{File: file, Analyzer: analyzer, Options: job.engine.optionsFor(code, words)}
	table, err := search.NewTable(ctx, engine, setup, words, stemmer)
	return table, setup, err
}

func (job exportJob) fileName(engine search.Engine) string {
	return filepath.Base(cmp.Or(job.path, engine.DefaultFile))
}

// configuration returns the instructions for setting up the engine, followed by the configuration itself. If --setup
// names a file, it also writes the configuration there, without the instructions.
func (job exportJob) configuration(engine search.Engine, setup search.Setup) (string, error) {
	steps, code := engine.Configuration(setup)
	if job.engine.setup == "" {
		return steps + "\n\n" + code, nil
	}
	return steps + "\n\n" + code, writeTo(job.cmd, job.engine.setup, func(w io.Writer) error {
		_, err := io.WriteString(w, code)
		return err
	})
}

// An engineReport says what was exported, and how to configure the engine. It goes to standard error, since the export
// itself may go to standard output.
type engineReport struct {
	search.Summary
	Ambiguous int `json:"ambiguous"`
	// Stemmer names the engine's own stemmer, which handles the words that the file does not list. It is "" if there is
	// none.
	Stemmer   string `json:"stemmer"`
	StopWords bool   `json:"stop_words"`
	// ConnectionMB is about the memory that each of PostgreSQL's connections needs for a dictionary.
	ConnectionMB  int    `json:"connection_mb,omitempty"`
	Configuration string `json:"configuration"`
	// Index and Files give Elasticsearch's configuration in a form that a program can use: the index's settings, and the
	// path at which the engine expects the exported file.
	Index json.RawMessage   `json:"index,omitempty"`
	Files map[string]string `json:"files,omitempty"`
}

func exportTable(job exportJob, engine search.Engine) error {
	table, setup, err := job.engineTable(engine, job.fileName(engine))
	if err != nil {
		return err
	}
	keys, err := (*query.Lexicon)(job.lexicon).Table()
	if err != nil {
		return err
	}
	if err := job.stream(table.Write); err != nil {
		return err
	}
	report := engineReport{Summary: table.Summary, Ambiguous: keys.Ambiguous[job.level]}
	report.Stemmer, report.StopWords = setup.Fallback.Name, setup.DropsStopWords()
	if report.Configuration, err = job.configuration(engine, setup); err != nil {
		return err
	}
	if engine.Name == search.Elasticsearch.Name {
		report.Index, report.Files = setup.ElasticsearchIndex(), map[string]string{cmp.Or(job.path, "-"): setup.ElasticsearchPath()}
	}
	if engine.Name == search.Postgres.Name {
		report.ConnectionMB = table.Lines * search.PostgresLineBytes / 1e6
	}
	return printReport(job, report)
}

func printReport[Report interface{ text() string }](job exportJob, report Report) error {
	if job.app.format == "json" {
		return printJSON(job.cmd.ErrOrStderr(), report)
	}
	_, err := io.WriteString(job.cmd.ErrOrStderr(), report.text())
	return err
}

func (r engineReport) text() string {
	var text strings.Builder
	line := func(count int, what string) {
		if count > 0 {
			fmt.Fprintf(&text, "%9d  %s\n", count, what)
		}
	}
	line(r.Forms, fmt.Sprintf("forms written (keys that the table covers: %d)", r.Keys))
	line(r.Respellings, "more spellings written, as the engine lower-cases capitals")
	line(r.Unseen, "predicted forms written, with the key that stem gives them")
	line(r.Stemmed, "forms need no line, since the engine gets them right")
	line(r.Compounds, "compounds are indexed under their parts too; for those that the lexicon lacks, build with your documents")
	line(r.Ambiguous, "forms could have several keys, and got that of their most frequent reading")
	for _, omission := range r.LeftOut {
		line(omission.Forms, fmt.Sprintf("left out: %s (such as %q)", omission.Reason, omission.Example))
	}
	line(r.ConnectionMB, "MB of memory, or so, in each connection; --to postgres-table needs none")
	others := "A word that the file lacks matches only itself. If the engine has a stemmer for the language, name it with --stemmer."
	if r.Stemmer != "" {
		others = "A word that the file lacks goes to the engine's " + r.Stemmer + " stemmer."
	}
	stopWords := "Stop words are kept."
	if r.StopWords {
		stopWords = "Stop words are dropped."
	}
	return fmt.Sprintf("%s\n%s %s\n\n%s", &text, others, stopWords, r.Configuration)
}

// A weightedReport is the report on an export of Solr's weighted synonyms. It too goes to standard error.
type weightedReport struct {
	Keys          int    `json:"keys"`
	Expanded      int    `json:"expanded"`
	Configuration string `json:"configuration"`
}

func (r weightedReport) text() string {
	return fmt.Sprintf("%9d  of %d keys have kin\n\n%s", r.Expanded, r.Keys, r.Configuration)
}

func exportWeighted(job exportJob, engine search.Engine) error {
	if job.fileName(engine) == search.Solr.DefaultFile {
		return fmt.Errorf("-o %s: the configuration needs that name for the file of --to solr; choose another", job.path)
	}
	table, setup, err := job.engineTable(search.Solr, job.fileName(engine))
	if err != nil {
		return err
	}
	report, expand := weightedReport{Keys: table.Keys}, search.ExpandAt(job.lexicon.Expand, wordkin.Level(job.level.String()))
	if err := job.stream(func(w io.Writer) (err error) {
		report.Expanded, err = table.WriteWeighted(job.cmd.Context(), w, expand)
		return err
	}); err != nil {
		return err
	}
	if report.Configuration, err = job.configuration(engine, setup); err != nil {
		return err
	}
	return printReport(job, report)
}
