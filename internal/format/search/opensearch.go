package search

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

// Elasticsearch is the stemmer_override filter of Elasticsearch and OpenSearch.
var Elasticsearch = Engine{
	Name: "elasticsearch", DefaultFile: "wordkin.txt",
	refusesComma: true, looksUpStems: true,
	lines: lineForEachToken(" => ", partMark),
	Configuration: func(s Setup) (steps, code string) {
		analyzers := `"analyzer": "wordkin"`
		if s.Parts {
			analyzers = `"analyzer": "wordkin_parts" and "search_analyzer": "wordkin"`
		}
		return fmt.Sprintf("Copy %s to config/analysis/ on every node. Create the index with these\nsettings, and give each text field %s:",
			s.File, analyzers), string(s.ElasticsearchIndex()) + "\n"
	},
}

// These patterns are for Lucene's filters, which must take apart a compound's terms, such as lederjack+led+jack. eachTerm
// captures each of the three, for indexing. partTerms matches +led+jack, which is removed in a query.
var eachTerm, partTerms = "([^" + partMark + "]+)", regexp.QuoteMeta(partMark) + ".*"

// ElasticsearchPath returns where the file belongs, under config/.
func (s Setup) ElasticsearchPath() string { return "analysis/" + s.File }

// ElasticsearchIndex returns the body that creates an index with the analyzer wordkin, and with wordkin_parts if it is wanted.
func (s Setup) ElasticsearchIndex() json.RawMessage {
	var definitions []string
	define := func(name, settings string) string {
		definitions = append(definitions, fmt.Sprintf("\n      %q: {%s}", name, settings))
		return name
	}
	replacing := func(pattern, replacement string) string {
		return fmt.Sprintf(`"type": "pattern_replace", "pattern": %s, "replacement": %s`, toJSON(pattern), toJSON(replacement))
	}
	chain := []string{"lowercase"}
	if s.Analyzer.dotless {
		chain[0] = define("wordkin_lowercase", `"type": "lowercase", "language": "turkish"`)
	}
	for _, step := range s.Analyzer.steps {
		chain = append(chain, define("wordkin_"+step.name, replacing(step.pattern, step.replacement)))
	}
	if s.DropsStopWords() {
		chain = append(chain, define("wordkin_stop", fmt.Sprintf(`"type": "stop", "stopwords": "_%s_"`, s.Fallback.smallName())))
	}
	chain = append(chain, define("wordkin", `"type": "stemmer_override", "rules_path": `+toJSON(s.ElasticsearchPath())))
	// Stem an unlisted token, and look its stem up as ~stem. The first look-up has marked each listed token as a keyword, so
	// both the stemmer and the second look-up leave it alone.
	if s.Fallback.Name != "" {
		chain = append(chain, define("wordkin_snowball", `"type": "snowball", "language": `+toJSON(s.Fallback.Name)),
			define("wordkin_mark_stem", replacing("^", stemMark)), "wordkin", define("wordkin_unmark_stem", replacing("^"+stemMark, "")))
	}
	analyzer := func(name string, last ...string) string {
		return fmt.Sprintf(`
      %q: {"char_filter": ["wordkin_divider"], "tokenizer": "standard",
        "filter": ["%s"]}`, name, strings.Join(append(chain, last...), `", "`))
	}
	analyzers := analyzer("wordkin")
	if s.Parts {
		capture := fmt.Sprintf(`"type": "pattern_capture", "patterns": [%s], "preserve_original": false`, toJSON(eachTerm))
		analyzers = analyzer("wordkin", define("wordkin_whole", replacing(partTerms, ""))) + "," +
			analyzer("wordkin_parts", define("wordkin_parts", capture))
	}
	return fmt.Appendf(nil, `  {"settings": {"analysis": {
    "char_filter": {"wordkin_divider": {%s}},
    "filter": {%s},
    "analyzer": {%s}}}}`,
		replacing(s.Analyzer.division.pattern, s.Analyzer.division.replacement), strings.Join(definitions, ","), analyzers)
}
