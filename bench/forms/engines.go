package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/format/search"
	"wordkin.example/wordkin/internal/format/search/server"
)

// These are the analyzers that are compared: the stock one that the engine offers under the language's name, Snowball
// alone, and the one whose set-up wordkin prints. The last constant counts them.
const (
	stock = iota
	snowball
	printed
	analyzers
)

// An engine is a running search engine.
type engine struct {
	// name includes the version. The engine reads exported files from folder.
	name, folder, extension string
	// analyse runs the set-up code that wordkin printed for a language, and returns the words' terms by each analyzer.
	analyse func(language, code string, words []string) ([analyzers]terms, error)
	stop    func()
}

var engines = map[string]func() (engine, error){
	"opensearch":     startOpenSearch,
	"solr":           startSolr,
	"solr-synonyms":  startSolr,
	"postgres":       func() (engine, error) { return startPostgres("dictionary", ".syn") },
	"postgres-table": func() (engine, error) { return startPostgres("table", ".tsv") },
}

func startOpenSearch() (engine, error) {
	s, err := server.StartOpenSearch("scripts")
	if err != nil {
		return engine{}, err
	}
	var about struct{ Version struct{ Number string } }
	if answer, err := s.Call(http.MethodGet, "", ""); err == nil {
		_ = json.Unmarshal(answer, &about)
	}
	analyse := func(language, code string, words []string) (found [analyzers]terms, err error) {
		if _, err := s.Call(http.MethodPut, language, code); err != nil {
			return found, err
		}
		name := search.SnowballOf(language).Name
		for i, analyzer := range [analyzers]string{
			stock:    fmt.Sprintf(`"analyzer": %q`, strings.ToLower(name)),
			snowball: fmt.Sprintf(`"tokenizer": "standard", "filter": [{"type": "snowball", "language": %q}]`, name),
			printed:  `"analyzer": "wordkin"`,
		} {
			if found[i], err = analyseInOpenSearch(s, language, analyzer, words); err != nil {
				return found, err
			}
		}
		_, err = s.Call(http.MethodDelete, language, "")
		return found, err
	}
	return engine{"OpenSearch " + about.Version.Number, filepath.Join(s.Config(), "analysis"), ".txt", analyse, s.Stop}, nil
}

func analyseInOpenSearch(s server.OpenSearch, index, analyzer string, words []string) (terms, error) {
	found := terms{}
	for batch := range slices.Chunk(words, 5000) {
		body := fmt.Sprintf(`{%s, "text": "%s"}`, analyzer, strings.Join(batch, " "))
		answer, err := s.Call(http.MethodPost, index+"/_analyze?filter_path=tokens.token,tokens.position", body)
		var result struct {
			Tokens []struct {
				Token    string
				Position int
			}
		}
		if err := cmp.Or(err, json.Unmarshal(answer, &result)); err != nil {
			return nil, err
		}
		for _, t := range result.Tokens {
			found[batch[t.Position]] = t.Token
		}
	}
	return found, nil
}

func startPostgres(way, extension string) (engine, error) {
	s, err := server.StartPostgres("scripts")
	if err != nil {
		return engine{}, err
	}
	version, _ := s.Run("SELECT split_part(version(), ' ', 2)")
	analyse := func(language, code string, words []string) ([analyzers]terms, error) {
		rows, err := s.Run(fmt.Sprintf(`%s CREATE TEMPORARY TABLE words (w text); COPY words FROM stdin;
%s
\.
SELECT concat_ws(E'\t', w, own, own, array_to_string(tsvector_to_array(%s_vector(w)), ' '))
FROM words, array_to_string(tsvector_to_array(to_tsvector('%s', w)), ' ') own;`,
			code, strings.Join(words, "\n"), language, strings.ToLower(search.SnowballOf(language).Name)))
		return readTerms(rows), err
	}
	return engine{"PostgreSQL " + strings.TrimSpace(version) + ", " + way, s.Dictionaries(), extension, analyse, s.Stop}, nil
}

// startSolr prepares a core. Each analysis then runs Solr in a process of its own, from its jars and without HTTP.
func startSolr() (engine, error) {
	cache, _ := os.UserCacheDir()
	jars := cmp.Or(os.Getenv("WORDKIN_SOLR"), filepath.Join(cache, "wordkin-ci", "solr"))
	cores, _ := filepath.Glob(filepath.Join(jars, "solr-core-*.jar"))
	if cores == nil {
		return engine{}, errors.New("no Solr in " + jars + ": set WORDKIN_SOLR, or run .ci/run")
	}
	home, err := os.MkdirTemp("", "wordkin-engine")
	conf := filepath.Join(home, "forms", "conf")
	analyse := func(language, code string, words []string) (found [analyzers]terms, err error) {
		name := search.SnowballOf(language).Name
		for path, text := range map[string]string{
			"../../solr.xml": "<solr/>", "../core.properties": "",
			"solrconfig.xml": `<config><luceneMatchVersion>9.12</luceneMatchVersion>
				<schemaFactory class="ClassicIndexSchemaFactory"/></config>`,
			"schema.xml": fmt.Sprintf(`<schema name="forms" version="1.7">%s
				<fieldType name="stock" class="solr.TextField"><analyzer class="org.apache.lucene.analysis.%s.%sAnalyzer"/></fieldType>
				<fieldType name="snowball" class="solr.TextField"><analyzer><tokenizer class="solr.StandardTokenizerFactory"/>
				<filter class="solr.SnowballPorterFilterFactory" language="%[3]s"/></analyzer></fieldType></schema>`, code, language, name),
		} {
			err = cmp.Or(err, os.WriteFile(filepath.Join(conf, path), []byte(text), 0o644))
		}
		if err != nil {
			return found, err
		}
		rows, err := run(strings.Join(words, "\n"), "java", "-Xmx512m", "-XX:TieredStopAtLevel=1", "-cp", filepath.Join(jars, "*"),
			"bench/forms/Analyse.java", home, "stock", "snowball", "text_wordkin")
		return readTerms(rows), err
	}
	version := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(cores[0]), "solr-core-"), ".jar")
	return engine{"Solr " + version, conf, ".txt", analyse, func() { _ = os.RemoveAll(home) }}, cmp.Or(err, os.MkdirAll(conf, 0o755))
}

// readTerms reads lines of a word and its term by each analyzer.
func readTerms(rows string) [analyzers]terms {
	found := [analyzers]terms{{}, {}, {}}
	for row := range strings.SplitSeq(rows, "\n") {
		if cells := strings.Split(row, "\t"); len(cells) == 1+analyzers {
			for i, term := range cells[1:] {
				found[i][cells[0]] = term
			}
		}
	}
	return found
}
