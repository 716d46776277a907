package search

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// Postgres is a synonym dictionary of PostgreSQL's text search.
var Postgres = Engine{
	Name: "postgres", DefaultFile: "wordkin.syn",
	divides: func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M, unicode.Cf) },
	lines:   lineForEachToken(" "),
	Configuration: func(s Setup) string {
		name := "wordkin"
		if stem, found := strings.CutSuffix(s.File, ".syn"); found && IsPostgresName(stem) {
			name = stem
		}
		return fmt.Sprintf(`Copy %s to "$(pg_config --sharedir)/tsearch_data/%[2]s.syn" on the server. Run this, then index
with to_tsvector('%[2]s', %[2]s_words(...)), and query with websearch_to_tsquery('%[2]s', %[2]s_words(...)):

  CREATE TEXT SEARCH DICTIONARY "%[2]s" (TEMPLATE = synonym, SYNONYMS = '%[2]s');
  CREATE TEXT SEARCH CONFIGURATION "%[2]s" (COPY = simple);
  ALTER TEXT SEARCH CONFIGURATION "%[2]s"
    ALTER MAPPING FOR asciiword, word, numword, hword_asciipart, hword_part, hword_numpart WITH "%[2]s", simple;
  ALTER TEXT SEARCH CONFIGURATION "%[2]s" DROP MAPPING FOR asciihword, hword, numhword;
  CREATE FUNCTION %[2]s_words(t text) RETURNS text LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$ BEGIN
%[3]s    RETURN t;
  END $$;
`, s.File, name, s.Analyzer.postgresSteps())
	},
}

// IsPostgresName reports whether PostgreSQL accepts a name for a dictionary's file, and for a function without quotation marks.
func IsPostgresName(name string) bool { return postgresName.MatchString(name) }

var postgresName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// inRunningText turns a pattern for one token into one for a whole text.
var inRunningText = strings.NewReplacer("^", `\m`, "$", `\M`, ".+", `[\w']+`, ".", `\w`)

// postgresSteps returns the statements that tidy the text t. PostgreSQL's parser
// cuts at an apostrophe before any dictionary could tell a clitic from a word.
func (a *Analyzer) postgresSteps() string {
	steps := []string{"normalize(t)"}
	if a.dotless {
		steps = append(steps, "translate(t, 'Iİ', 'ıi')")
	}
	replace := func(pattern, replacement string) {
		steps = append(steps, fmt.Sprintf("regexp_replace(t, %s, %s, 'gi')", quoteSQL(pattern, "'"), quoteSQL(replacement, "'")))
	}
	if a.markedEnding != "" {
		replace(a.markedEnding+`\M`, " ")
	}
	for _, s := range a.steps {
		replace(inRunningText.Replace(s.pattern), strings.ReplaceAll(s.replacement, "$", `\`))
	}
	// The parser would keep and/or whole as a path, and read covid-19 as a negative number.
	// Quotation marks and a leading minus stay, for websearch_to_tsquery.
	replace(`[!#-,./:-@[-\x60{-~]|(?<=\S)-|-(?![[:alpha:]"])`, " ")
	return "    t := " + strings.Join(steps, ";\n    t := ") + ";\n"
}

func quoteSQL(text, quote string) string {
	return quote + strings.ReplaceAll(text, quote, quote+quote) + quote
}
