package search

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/work"
)

// Solr is the dictionary of Lucene's StemmerOverrideFilterFactory.
var Solr = Engine{
	Name: "solr", DefaultFile: solrTable,
	looksUpStems: true,
	lines:        lineForEachToken("\t", partMark),
	Configuration: func(s Setup) (steps, code string) {
		return s.solrSteps(), s.solrFieldType("", s.solrLookUp(s.File), nil, nil)
	},
}

const solrTable = "wordkin.txt"

// SolrSynonyms is a file of explicit mappings for Lucene's synonym filters: ging, gingen => geh. Each maps one token to
// one, so the token graph stays flat and needs no FlattenGraphFilter.
//
// A dropped stop word leaves a gap in the tokens' positions, and the filter closes that gap before a token that it maps.
// If one form of a word were listed and another not, their positions would differ and a phrase would fail to match. So a
// group is listed whole or not at all.
var SolrSynonyms = Engine{
	Name: "solr-synonyms", DefaultFile: solrTable,
	listsWhole: true,
	lines: func(tokens, terms []string) string {
		return join(tokens, ", ", escapeSynonym) + " => " + join(terms, partMark, escapeSynonym) + synonymMark + "\n"
	},
	Configuration: func(s Setup) (steps, code string) {
		filters := []string{synonymFilter(s.File)}
		if s.Fallback.Name != "" {
			filters = append(filters, `class="solr.KeywordMarkerFilterFactory" pattern=".*`+synonymMark+`"`, s.solrSnowball())
		}
		return s.solrSteps(), s.solrFieldType("", append(filters, replaceFilter(synonymMark+"$", "")), nil, nil)
	},
}

// synonymMark is added to each term that the synonym filter gives, so that the stemmer after it can tell the term from an
// unlisted word and leave it alone. A later filter removes it.
const synonymMark = "!"

// SolrWeighted is a file of synonyms with boosts, which [Table.WriteWeighted] writes. It expands queries, for an index
// that was made with the file of [Solr].
var SolrWeighted = Engine{
	Name: "solr-weighted", DefaultFile: "wordkin-weighted.txt",
	Configuration: func(s Setup) (steps, code string) {
		steps = fmt.Sprintf(`Export the same lexicon with the same options and --to solr -o %s. Copy that and %s
to the core's conf/ folder. Add this to the schema, and give each text field type="text_wordkin":`, solrTable, s.File)
		// The synonym filter closes the gaps that stop words leave in a query. A phrase matches only if the same gaps are
		// closed in the documents. So those go through the filter too, and the kin that it adds are then removed.
		var dropKin []string
		filters, query := s.solrLookUp(solrTable), []string{synonymFilter(s.File), `class="solr.DelimitedBoostTokenFilterFactory"`}
		if s.DropsStopWords() {
			dropKin = []string{synonymFilter(s.File), replaceFilter(`.*\|.*`, ""), `class="solr.LengthFilterFactory" min="1" max="32766"`}
		}
		return steps, s.solrFieldType(` synonymQueryStyle="pick_best"`, filters, dropKin, query)
	},
}

// escapeSynonym escapes the characters of a synonym file's syntax that a term may contain, as 1,000 and universe= do.
var escapeSynonym = strings.NewReplacer(",", `\,`, "=", `\=`).Replace

var attribute = strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;")

// fileName escapes commas, which Lucene would take as separating the names of several files.
var fileName = strings.NewReplacer(",", `\,`)

func synonymFilter(file string) string {
	return `class="solr.SynonymGraphFilterFactory" synonyms="` + attribute.Replace(fileName.Replace(file)) + `"`
}

func replaceFilter(pattern, replacement string) string {
	return fmt.Sprintf(`class="solr.PatternReplaceFilterFactory" pattern="%s" replacement="%s"`, attribute.Replace(pattern), replacement)
}

func (s Setup) solrSnowball() string {
	return `class="solr.SnowballPorterFilterFactory" language="` + s.Fallback.Name + `"`
}

// solrLookUp returns the filters that look a token up, or else stem it and look the stem up.
func (s Setup) solrLookUp(file string) []string {
	override := `class="solr.StemmerOverrideFilterFactory" dictionary="` + attribute.Replace(fileName.Replace(file)) + `"`
	if s.Fallback.Name == "" {
		return []string{override}
	}
	return []string{override, s.solrSnowball(), replaceFilter("^", stemMark), override, replaceFilter("^"+stemMark, "")}
}

// solrStopFilter names the list inside Lucene's own jar, so that the core needs no copy of it.
func (s Setup) solrStopFilter() string {
	const filter, lists = `class="solr.StopFilterFactory"`, ` words="org/apache/lucene/analysis/`
	switch s.Fallback.Code {
	case "en":
		return filter
	case "tr":
		return filter + lists + `tr/stopwords.txt"`
	}
	return filter + lists + "snowball/" + s.Fallback.smallName() + `_stop.txt" format="snowball"`
}

func (s Setup) solrSteps() string {
	return fmt.Sprintf("Copy %s to the core's conf/ folder. Add this to the schema, and give\neach text field type=\"text_wordkin\":",
		s.File)
}

// solrFieldType returns the field type for Solr's schema. lookUp has the filters that give a token its terms. The filters
// in index follow those only for documents, and the filters in query only for queries.
func (s Setup) solrFieldType(attributes string, lookUp, index, query []string) string {
	filters := []string{`class="solr.LowerCaseFilterFactory"`}
	if s.Analyzer.dotless {
		filters[0] = `class="solr.TurkishLowerCaseFilterFactory"`
	}
	for _, step := range s.Analyzer.steps {
		filters = append(filters, replaceFilter(step.pattern, step.replacement))
	}
	if s.DropsStopWords() {
		filters = append(filters, s.solrStopFilter())
	}
	if s.Parts {
		index = append(index, `class="solr.PatternCaptureGroupFilterFactory" pattern="`+eachTerm+`" preserve_original="false"`)
		query = append(query, replaceFilter(partTerms, ""))
	}
	analyzer := func(attributes string, last []string) string {
		return fmt.Sprintf(`    <analyzer%s>
      <charFilter class="solr.PatternReplaceCharFilterFactory" pattern="%s" replacement="%s"/>
      <tokenizer class="solr.StandardTokenizerFactory"/>
      <filter %s/>
    </analyzer>
`, attributes, attribute.Replace(s.Analyzer.division.pattern), s.Analyzer.division.replacement,
			strings.Join(slices.Concat(filters, lookUp, last), "/>\n      <filter "))
	}
	analyzers := analyzer("", nil)
	if query != nil {
		analyzers = analyzer(` type="index"`, index) + analyzer(` type="query"`, query)
	}
	return fmt.Sprintf(`  <fieldType name="text_wordkin" class="solr.TextField" positionIncrementGap="100"%s>
%s  </fieldType>
`, attributes, analyzers)
}

// WriteWeighted writes a line of synonyms for each term whose key has kin, and returns the number of lines. It skips the
// words that only a dictionary has.
func (t *Table) WriteWeighted(ctx context.Context, w io.Writer, expand Expand) (written int, err error) {
	groups := slices.DeleteFunc(t.listed(), func(g *group) bool { return g.frequency == 0 })
	lines, failures := make([]string, len(groups)), make([]error, len(groups))
	err = work.ForWith(ctx, len(groups), func() func(int) {
		stem := t.stemmer()
		return func(i int) {
			var kin []Term
			kin, failures[i] = expand(groups[i].key)
			lines[i] = t.weightedLine(groups[i], kin, stem)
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

// weightedLine returns a line such as "governor => governor, govern|0.769". It returns "" if none of the kin has a term
// that differs from the group's.
func (t *Table) weightedLine(g *group, kin []Term, stem func(string) string) string {
	boosted, seen := "", []string{"", g.term}
	for _, k := range kin {
		term, other := t.termOf(k.Key, stem)
		if other != nil && other.listing == unlisted {
			term = other.name().stem
		}
		if !slices.Contains(seen, term) {
			boosted, seen = fmt.Sprintf("%s, %s|%g", boosted, escapeSynonym(term), k.Weight), append(seen, term)
		}
	}
	if boosted == "" {
		return ""
	}
	own := join(g.terms(), partMark, escapeSynonym)
	return own + " => " + own + boosted + "\n"
}
