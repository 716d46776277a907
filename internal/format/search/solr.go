package search

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/internal/work"
)

// Solr is the dictionary of Lucene's StemmerOverrideFilterFactory.
var Solr = Engine{
	Name: "solr", DefaultFile: solrTable,
	lines:         lineForEachToken("\t"),
	Configuration: func(s Setup) string { return solrConfiguration(s, overrideFilter(s.File)) },
}

const solrTable = "wordkin.txt"

// SolrSynonyms is the explicit mappings of Lucene's synonym filters. Each maps
// one token to one, so the graph stays flat and needs no FlattenGraphFilter.
var SolrSynonyms = Engine{
	Name: "solr-synonyms", DefaultFile: solrTable,
	lines: func(tokens []string, term string) string {
		escaped := make([]string, len(tokens))
		for i, token := range tokens {
			escaped[i] = escapeSynonym(token)
		}
		return strings.Join(escaped, ", ") + " => " + escapeSynonym(term) + "\n"
	},
	Configuration: func(s Setup) string { return solrConfiguration(s, synonymFilter(s.File)) },
}

// SolrWeighted is synonyms with boosts, which [Table.WriteWeighted] writes. They expand queries to an index that Solr's table made.
var SolrWeighted = Engine{
	Name: "solr-weighted", DefaultFile: "wordkin-weighted.txt",
	Configuration: func(s Setup) string {
		table := overrideFilter(solrTable)
		return fmt.Sprintf(`Export the same lexicon and level with --to solr -o %s. Copy that and %s
to the core's conf/ folder. Add this to the schema, and give each text field type="text_wordkin":

  <fieldType name="text_wordkin" class="solr.TextField" positionIncrementGap="100" synonymQueryStyle="pick_best">
%s%s  </fieldType>
`, solrTable, s.File, s.solrAnalyzer(` type="index"`, table),
			s.solrAnalyzer(` type="query"`, table, synonymFilter(s.File), `class="solr.DelimitedBoostTokenFilterFactory"`))
	},
}

// escapeSynonym minds the one sign of the syntax that can stand in a token, as in 1,000.
func escapeSynonym(token string) string { return strings.ReplaceAll(token, ",", `\,`) }

var attribute = strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;")

// Lucene takes a comma in these settings to part the names of several files.
var fileName = strings.NewReplacer(",", `\,`)

func overrideFilter(file string) string {
	return `class="solr.StemmerOverrideFilterFactory" dictionary="` + attribute.Replace(fileName.Replace(file)) + `"`
}

func synonymFilter(file string) string {
	return `class="solr.SynonymGraphFilterFactory" synonyms="` + attribute.Replace(fileName.Replace(file)) + `"`
}

func solrConfiguration(s Setup, filter string) string {
	return fmt.Sprintf(`Copy %s to the core's conf/ folder. Add this to the schema, and give
each text field type="text_wordkin":

  <fieldType name="text_wordkin" class="solr.TextField" positionIncrementGap="100">
%s  </fieldType>
`, s.File, s.solrAnalyzer("", filter))
}

func (s Setup) solrAnalyzer(attributes string, last ...string) string {
	filters := []string{`class="solr.LowerCaseFilterFactory"`}
	if s.Analyzer.dotless {
		filters[0] = `class="solr.TurkishLowerCaseFilterFactory"`
	}
	for _, step := range s.Analyzer.steps {
		filters = append(filters, fmt.Sprintf(`class="solr.PatternReplaceFilterFactory" pattern="%s" replacement="%s"`, attribute.Replace(step.pattern), step.replacement))
	}
	division := s.Analyzer.division
	return fmt.Sprintf(`    <analyzer%s>
      <charFilter class="solr.PatternReplaceCharFilterFactory" pattern="%s" replacement="%s"/>
      <tokenizer class="solr.StandardTokenizerFactory"/>
      <filter %s/>
    </analyzer>
`, attributes, attribute.Replace(division.pattern), division.replacement, strings.Join(append(filters, last...), "/>\n      <filter "))
}

// terms returns a token's own term, and those of its kin.
func (t *Table) terms(token string, expand Expand) ([]Term, error) {
	asked, terms := token, []Term{{token, 1}}
	if f, known := t.known[token]; known {
		asked, terms[0].Key = f.spelling, t.termOf[f.key]
	}
	expanded, err := expand(asked)
	for _, e := range expanded {
		term, listed := t.termOf[word.Fold(e.Key)]
		if listed && !slices.ContainsFunc(terms, func(other Term) bool { return other.Key == term }) {
			terms = append(terms, Term{term, e.Weight})
		}
	}
	return terms, err
}

// WriteWeighted writes a line of synonyms for each term whose key has kin, and counts the lines.
func (t *Table) WriteWeighted(ctx context.Context, w io.Writer, expand Expand) (written int, err error) {
	terms := slices.Sorted(maps.Keys(t.tokensOf))
	lines, failures := make([]string, len(terms)), make([]error, len(terms))
	err = work.For(ctx, len(terms), func(i int) {
		var kin []Term
		if kin, failures[i] = t.terms(terms[i], expand); len(kin) > 1 {
			boosted := make([]string, len(kin))
			for k, term := range kin {
				boosted[k] = fmt.Sprintf("%s|%g", escapeSynonym(term.Key), term.Weight)
			}
			lines[i] = escapeSynonym(terms[i]) + " => " + strings.Join(boosted, ", ") + "\n"
		}
	})
	if err = cmp.Or(err, cmp.Or(failures...)); err != nil {
		return 0, err
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	out := bufio.NewWriter(w)
	for _, line := range lines {
		_, _ = out.WriteString(line) // Flush reports a failure
	}
	return len(lines), out.Flush()
}
