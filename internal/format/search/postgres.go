package search

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// PostgresLineBytes is about what a line of a dictionary takes in the memory of each connection, as measured in PostgreSQL 15.
const PostgresLineBytes = 190

// Postgres is a synonym dictionary of PostgreSQL's text search. A compound's line has its own term and then those of its
// parts. The synonym dictionary reads only the first, which suits queries. The extension dict_xsyn reads them all, which
// suits documents. So one file serves both.
var Postgres = Engine{
	Name: "postgres", DefaultFile: "wordkin.syn",
	divides: postgresDivides, stemmer: postgresStemmer, shortLines: 100_000,
	lines: lineForEachToken(" ", " "),
	Configuration: func(s Setup) (steps, code string) {
		name, also := s.postgresName(), ""
		stop, first := s.postgresStop()
		stemmers, ascii, other := s.postgresStemmers()
		code = stop + "  CREATE TEXT SEARCH DICTIONARY NAME (TEMPLATE = synonym, SYNONYMS = 'NAME');\n" + stemmers +
			postgresConfiguration("NAME", first+"NAME, ", ascii, other)
		indexing := "NAME"
		if s.Parts {
			also, indexing = " and to "+name+".rules beside it", "NAME_parts"
			code += "  CREATE EXTENSION IF NOT EXISTS dict_xsyn;\n" +
				"  CREATE TEXT SEARCH DICTIONARY NAME_parts (TEMPLATE = xsyn_template, RULES = 'NAME', KEEPORIG = false);\n" +
				postgresConfiguration(indexing, first+"NAME_parts, ", ascii, other)
		}
		code += s.Analyzer.postgresWords() +
			postgresFunction("vector(t text) RETURNS tsvector IMMUTABLE", "SELECT to_tsvector('"+indexing+"', NAME_words(t))") +
			postgresFunction("query(t text) RETURNS tsquery IMMUTABLE", "SELECT websearch_to_tsquery('NAME', NAME_words(t))")
		return fmt.Sprintf(`Copy %s to "$(pg_config --sharedir)/tsearch_data/%[2]s.syn"%[3]s on the server.
Run this, then index with %[2]s_vector(text), and query with %[2]s_query(text):`, s.File, name, also), named(code, name)
	},
}

// PostgresTable is an ordinary table that functions consult. It needs no file on the server, and connections share it.
var PostgresTable = Engine{
	Name: "postgres-table", DefaultFile: "wordkin.tsv",
	divides: postgresDivides, stemmer: postgresStemmer, looksUpStems: true,
	lines: lineForEachToken("\t", partMark),
	Configuration: func(s Setup) (steps, code string) {
		stock := cmp.Or(s.Fallback.smallName(), "simple")
		stop, first := s.postgresStop()
		code = `  CREATE TABLE NAME_table (word text COLLATE "C" PRIMARY KEY, terms text NOT NULL);
  \copy NAME_table FROM FILE WITH (ENCODING 'UTF8')
` + stop + postgresConfiguration("NAME_split", first, "simple", "simple") + s.Analyzer.postgresWords() +
			postgresFunction("terms(w text) RETURNS text[] STABLE", `SELECT string_to_array(coalesce(
      (SELECT terms FROM NAME_table WHERE word = w COLLATE "C"),
      (SELECT coalesce((SELECT terms FROM NAME_table WHERE word = '`+stemMark+`' || stem COLLATE "C"), stem)
        FROM unnest(tsvector_to_array(to_tsvector('`+stock+`', w))) stem LIMIT 1), w), '`+partMark+`')`) +
			// This function is declared STABLE and not IMMUTABLE, so that PostgreSQL refuses it in a generated column. Restoring a
			// backup could fill such a column before the table of words was loaded.
			postgresFunction("vector(t text) RETURNS tsvector STABLE", `SELECT coalesce(
      string_agg(array_to_tsvector(ARRAY[term])::text || ':' || array_to_string(positions, ','), ' '), '')::tsvector
    FROM unnest(to_tsvector('NAME_split', NAME_words(t))), unnest(NAME_terms(lexeme)) term`) +
			postgresFunction("query(t text) RETURNS tsquery IMMUTABLE", `SELECT coalesce(
      string_agg(coalesce(piece[2], array_to_tsvector((NAME_terms(piece[1]))[1:1])::text), '' ORDER BY n), '')::tsquery
    FROM regexp_matches(websearch_to_tsquery('NAME_split', NAME_words(t))::text, '''([^'']+)''|([^'']+)', 'g')
      WITH ORDINALITY pieces(piece, n)`)
		name := s.postgresName()
		return fmt.Sprintf("Run this with psql, in the folder that has %s.\n"+
			"Then index with %[2]s_vector(text), and query with %[2]s_query(text):",
			s.File, name), strings.Replace(named(code, name), "FILE", quoteSQL(s.File, "'"), 1)
	},
}

func postgresDivides(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M, unicode.Cf) }

// postgresStemmer stems as PostgreSQL's stock configurations do. They leave a word with a digit alone, and the Russian
// one stems a word in ASCII letters as English.
func postgresStemmer(s Snowball) func(string) string {
	stem, stemASCII := s.Func(), asciiSnowball(s).Func()
	return func(token string) string {
		switch {
		case strings.ContainsAny(token, "0123456789"):
			return token
		case !strings.ContainsFunc(token, func(r rune) bool { return r > unicode.MaxASCII }):
			return stemASCII(token)
		}
		return stem(token)
	}
}

func asciiSnowball(s Snowball) Snowball {
	if s.Code == "ru" {
		return SnowballOf("en")
	}
	return s
}

// IsPostgresName reports whether PostgreSQL accepts a name both for a dictionary's file and as the start of a function's
// name.
func IsPostgresName(name string) bool { return postgresName.MatchString(name) }

var postgresName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,49}$`)

// postgresName returns what the configuration and its functions are called: de for the file de.syn.
func (s Setup) postgresName() string {
	if name := strings.TrimSuffix(strings.TrimSuffix(s.File, ".syn"), ".tsv"); IsPostgresName(name) {
		return name
	}
	return "wordkin"
}

var bareName = regexp.MustCompile(`([ ,])NAME\b`)

// named replaces the placeholder NAME in some SQL. Where the name is a whole identifier it is quoted, since it may be a
// reserved word, as it is for a file called user.syn.
func named(code, name string) string {
	return strings.ReplaceAll(bareName.ReplaceAllString(code, `$1"NAME"`), "NAME", name)
}

// postgresStop returns the SQL that creates the dictionary of stop words, and the text that puts it first in a list of
// dictionaries. Both are "" if stop words are kept.
func (s Setup) postgresStop() (code, first string) {
	if !s.DropsStopWords() {
		return "", ""
	}
	const create = "  CREATE TEXT SEARCH DICTIONARY NAME_stop (TEMPLATE = simple, STOPWORDS = %s, ACCEPT = false);\n"
	return fmt.Sprintf(create, s.Fallback.smallName()), "NAME_stop, "
}

// postgresStemmers returns the SQL that creates the fallback stemmer. It also returns the names of the dictionaries that
// come last for a word in ASCII and for any other word. We cannot use the stock dictionary, because it always drops stop
// words.
func (s Setup) postgresStemmers() (code, ascii, other string) {
	if s.Fallback.Name == "" {
		return "", "simple", "simple"
	}
	code = fmt.Sprintf("  CREATE TEXT SEARCH DICTIONARY NAME_stem (TEMPLATE = snowball, LANGUAGE = %s);\n", s.Fallback.smallName())
	if stemmer := asciiSnowball(s.Fallback); stemmer.Code != s.Fallback.Code {
		return code, stemmer.smallName() + "_stem", "NAME_stem"
	}
	return code, "NAME_stem", "NAME_stem"
}

// postgresConfiguration returns the SQL that creates a text search configuration. That tries the dictionaries in first on
// each word, and then the dictionary ascii or other, according to the word's letters.
func postgresConfiguration(name, first, ascii, other string) string {
	return fmt.Sprintf(`  CREATE TEXT SEARCH CONFIGURATION %s (COPY = simple);
  ALTER TEXT SEARCH CONFIGURATION %[1]s ALTER MAPPING FOR asciiword, hword_asciipart WITH %[2]s%[3]s;
  ALTER TEXT SEARCH CONFIGURATION %[1]s ALTER MAPPING FOR word, hword_part WITH %[2]s%[4]s;
  ALTER TEXT SEARCH CONFIGURATION %[1]s ALTER MAPPING FOR numword, hword_numpart WITH %[2]ssimple;
  ALTER TEXT SEARCH CONFIGURATION %[1]s DROP MAPPING FOR asciihword, hword, numhword;
`, name, first, ascii, other)
}

func postgresFunction(signature, body string) string {
	// pg_dump restores with an empty search path, in which the body would not find the other objects.
	return fmt.Sprintf("  CREATE FUNCTION NAME_%s STRICT PARALLEL SAFE LANGUAGE sql SET search_path FROM CURRENT AS $$\n    %s $$;\n",
		signature, body)
}

// inRunningText turns a pattern for one token into one for a whole text.
var inRunningText = strings.NewReplacer("^", `\m`, "$", `\M`, ".+", `[\w']+`, ".", `\w`)

// postgresWords returns the SQL that creates the function NAME_words, which applies the analyzer's steps to a whole text.
// They must run before the text is parsed, since PostgreSQL's parser cuts l'eau at the apostrophe, and a dictionary could
// then not tell the clitic from a word.
func (a *Analyzer) postgresWords() string {
	steps := []string{`translate(normalize(t), '“”„«»', '"""""')`}
	if a.dotless {
		steps = append(steps, "translate(t, 'Iİ', 'ıi')")
	}
	replace := func(pattern, replacement string) {
		steps = append(steps, fmt.Sprintf("regexp_replace(t, %s, %s, 'gi')", quoteSQL(pattern, "'"), quoteSQL(replacement, "'")))
	}
	if a.markedEnding != "" {
		replace(a.markedEnding+`\M`, "")
	}
	for _, s := range a.steps {
		replace(inRunningText.Replace(s.pattern), strings.ReplaceAll(s.replacement, "$", `\`))
	}
	// The parser would keep and/or whole as a path, and read covid-19 as covid and a negative number. A # divides such words,
	// and unlike a space it leaves them a phrase in a query. 2.5, example.com, HTML tags and a leading minus stay as they are.
	replace(`(?<=[^\s!(-])-(?!-?>)|(?<!\S)-+(?=\s)|(?<!<)/(?!>)|[@+~]|(?<=[[:alpha:]])\.(?=\d)|(?<=\d)\.(?=[[:alpha:]])`, "#")
	replace(`-(?=\d)`, "-#")
	return "  CREATE FUNCTION NAME_words(t text) RETURNS text IMMUTABLE STRICT PARALLEL SAFE LANGUAGE plpgsql AS $$ BEGIN\n" +
		"    t := " + strings.Join(steps, ";\n    t := ") + ";\n    RETURN t;\n  END $$;\n"
}

func quoteSQL(text, quote string) string {
	return quote + strings.ReplaceAll(text, quote, quote+quote) + quote
}
