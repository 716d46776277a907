package search

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Elasticsearch is the stemmer_override filter of Elasticsearch and OpenSearch.
var Elasticsearch = Engine{
	Name: "elasticsearch", DefaultFile: "wordkin.txt",
	refusesComma: true,
	lines:        lineForEachToken(" => "),
	Configuration: func(s Setup) string {
		return fmt.Sprintf(`Copy %s to config/analysis/ on every node. Create the index with these
settings, and give each text field "analyzer": "wordkin":

%s
`, s.File, s.ElasticsearchIndex())
	},
}

// ElasticsearchPath returns where the file belongs, under config/.
func (s Setup) ElasticsearchPath() string { return "analysis/" + s.File }

// ElasticsearchIndex returns the body that creates an index with the analyzer wordkin.
func (s Setup) ElasticsearchIndex() json.RawMessage {
	var chain, definitions []string
	define := func(name, settings string) {
		chain, definitions = append(chain, name), append(definitions, fmt.Sprintf("\n      %q: {%s}", name, settings))
	}
	if s.Analyzer.dotless {
		define("wordkin_lowercase", `"type": "lowercase", "language": "turkish"`)
	} else {
		chain = append(chain, "lowercase")
	}
	for _, step := range s.Analyzer.steps {
		define("wordkin_"+step.name, fmt.Sprintf(`"type": "pattern_replace", "pattern": %s, "replacement": %s`, toJSON(step.pattern), toJSON(step.replacement)))
	}
	define("wordkin", `"type": "stemmer_override", "rules_path": `+toJSON(s.ElasticsearchPath()))
	division := s.Analyzer.division
	return fmt.Appendf(nil, `  {"settings": {"analysis": {
    "char_filter": {"wordkin_divider": {"type": "pattern_replace", "pattern": %s, "replacement": %s}},
    "filter": {%s},
    "analyzer": {"wordkin": {"char_filter": ["wordkin_divider"], "tokenizer": "standard",
      "filter": ["%s"]}}}}}`,
		toJSON(division.pattern), toJSON(division.replacement), strings.Join(definitions, ","), strings.Join(chain, `", "`))
}
