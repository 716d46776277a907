package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/format/search"
	"wordkin.example/wordkin/internal/input"
)

var queryLanguages = []string{"opensearch", "elasticsearch", "postgres", "postgres-table", "bleve"}

// queryFlags are the flags of expand --to.
type queryFlags struct {
	to, match, config string
	fields            []string
	operators         bool
}

func (f *queryFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.to, "to", "", "print a ready query for an engine: "+strings.Join(queryLanguages, ", "))
	flags.StringArrayVar(&f.fields, "field", []string{"text"}, "the fields that a ready query searches, with any weights: title^2,body")
	flags.StringVar(&f.match, "match", "any", "whether a document needs any of a query's words, or all")
	flags.BoolVar(&f.operators, "operators", false, `read "a phrase", -excluded and OR in a query`)
	flags.StringVar(&f.config, "config", "wordkin", "the name of the set-up in PostgreSQL, if it is not the default")
	completeFrom(cmd, "to", queryLanguages...)
	completeFrom(cmd, "match", "any", "all")
}

// refuseWithoutEngine returns an error if a flag was given that works only with --to. Without --to, it would be
// silently ignored.
func refuseWithoutEngine(cmd *cobra.Command) error {
	for _, name := range []string{"field", "match", "operators", "config"} {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s shapes a ready query; add --to", name)
		}
	}
	return nil
}

// language returns a reader for the queries that users type, and a function that writes a query in the engine's query
// language.
func (f *queryFlags) language(cmd *cobra.Command) (reader search.QueryReader, write func(search.Query) string, err error) {
	reader.Operators, reader.All = f.operators, strings.EqualFold(f.match, "all")
	if !reader.All && !strings.EqualFold(f.match, "any") {
		return reader, nil, fmt.Errorf("--match %s: want any or all", f.match)
	}
	if reader.Fields, err = search.ParseFields(f.fields...); err != nil {
		return reader, nil, fmt.Errorf("--field %w", err)
	}
	switch strings.ToLower(f.to) {
	case "opensearch", "elasticsearch", "es":
		write = search.Query.Elasticsearch
	case "bleve":
		reader.AsKeys, write = true, search.Query.Bleve
	case "postgres", "postgresql", search.PostgresTable.Name:
		if !search.IsPostgresName(f.config) {
			return reader, nil, fmt.Errorf("--config %s: want the name that export printed, of small letters, digits and _", f.config)
		}
		clauses := search.Query.Postgres
		if strings.EqualFold(f.to, search.PostgresTable.Name) {
			clauses = search.Query.PostgresTable
		}
		return reader, func(q search.Query) string { return clauses(q, f.config) }, nil
	case "solr":
		return reader, nil, fmt.Errorf("--to %s: Solr expands its own queries, with the file of export --to %s",
			f.to, search.SolrWeighted.Name)
	default:
		return reader, nil, fmt.Errorf("--to %s: want one of %s", f.to, strings.Join(queryLanguages, ", "))
	}
	if cmd.Flags().Changed("config") {
		return reader, nil, errors.New("--config is only for PostgreSQL")
	}
	return reader, write, nil
}

// printQueries turns each line of input into a query for the engine. Every line gets exactly one line of output, even
// an empty one, so that a caller can match answers to requests. Under --format json, a query that is not JSON itself,
// such as PostgreSQL's, is printed as a JSON string.
func (a *app) printQueries(cmd *cobra.Command, f *queryFlags, l *wordkin.Lexicon, level wordkin.Level, file input.File) error {
	reader, write, err := f.language(cmd)
	if err != nil {
		return err
	}
	stemmer, err := l.Stemmer(level)
	if err != nil {
		return err
	}
	if reader.Expand = search.ExpandAt(l.Expand, level); !reader.AsKeys {
		reader.Tokens = stemmer.Tokens
	}
	out := bufio.NewWriter(cmd.OutOrStdout())
	file.Idle = func() { _ = out.Flush() } // if this fails, the next write reports the error
	var cut []int
	err = file.Lines(func(number int, line string) error {
		query, err := reader.Read(line)
		if err != nil {
			return err
		}
		if query.Cut {
			cut = append(cut, number)
		}
		text := write(query)
		if a.format == "json" && !json.Valid([]byte(text)) {
			return printJSON(out, text)
		}
		_, err = out.WriteString(text + "\n")
		return err
	})
	if cut != nil {
		cmd.PrintErrf("wordkin: cut %d overlong queries to the 1,024 terms that an engine takes, the first on line %d\n", len(cut), cut[0])
	}
	return errors.Join(err, out.Flush())
}
