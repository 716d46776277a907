package search

import (
	"fmt"
	"strings"
)

// This file writes a query in each engine's language, on one line.

const matchNone = `{"query":{"match_none":{}}}`

// Elasticsearch returns the body of a search request.
func (q Query) Elasticsearch() string {
	if len(q.Clauses) == 0 { // an empty bool query would match every document
		return matchNone
	}
	fields := join(q.Fields, ",", func(f Field) string {
		return toJSON(strings.TrimSuffix(fmt.Sprintf("%s^%g", f.Name, f.Weight), "^1"))
	})
	match := func(text, settings string) string {
		return fmt.Sprintf(`{"multi_match":{"query":%s,"fields":[%s]%s}}`, toJSON(text), fields, settings)
	}
	phrase := func(p Phrase, settings string) string {
		return match(p.text(), `,"type":"phrase"`+boost(p.Weight)+settings)
	}
	occur, ifStopWord := "should", ""
	if q.All { // a required word that the analyzer drops as a stop word must not rule out every document
		occur, ifStopWord = "must", `,"zero_terms_query":"all"`
	}
	body := fmt.Sprintf(`%q:[%s]`, occur, join(q.Clauses, ",", func(c Clause) string {
		queries := phrase(c.Phrases[0], ifStopWord)
		for _, p := range c.Phrases[1:] {
			queries += "," + phrase(p, "")
		}
		return `{"dis_max":{"queries":[` + queries + "]" + boost(float64(c.Times)) + "}}"
	}))
	var excluded []string
	for _, p := range q.Excluded {
		excluded = append(excluded, phrase(p, ""))
	}
	if q.All {
		typed := join(q.Clauses, " ", func(c Clause) string { return c.Phrases[0].text() })
		excluded = append(excluded, fmt.Sprintf(onlyStopWords, match(typed, ifStopWord), match(typed, "")))
	}
	if excluded != nil {
		body += `,"must_not":[` + strings.Join(excluded, ",") + "]"
	}
	return `{"query":{"bool":{` + body + "}}}"
}

// When all words are required, a stop word matches every document. A query of nothing but stop words, such as "to be or
// not to be", would then find everything. To prevent that, it excludes what onlyStopWords matches: every document if the
// analyzer drops all the words, and otherwise none. This names each word twice more.
const onlyStopWords = `{"bool":{"must":%s,"must_not":%s}}`

func boost(weight float64) string {
	if weight == 1 {
		return ""
	}
	return fmt.Sprintf(`,"boost":%g`, weight)
}

// Postgres returns WHERE and ORDER BY clauses. The fields are tsvector columns, made with the named configuration.
func (q Query) Postgres(name string) string {
	return q.postgres(func(p Phrase) string {
		return fmt.Sprintf("phraseto_tsquery('%s', %[1]s_words(%s))", name, quoteSQL(p.text(), "'"))
	})
}

// PostgresTable is Postgres for the functions that come with [PostgresTable].
func (q Query) PostgresTable(name string) string {
	return q.postgres(func(p Phrase) string { return name + "_query(" + quoteSQL(quoteSQL(p.text(), `"`), "'") + ")" })
}

func (q Query) postgres(tsquery func(Phrase) string) string {
	if len(q.Clauses) == 0 {
		return "WHERE false"
	}
	column := func(f Field) string {
		return join(strings.Split(f.Name, "."), ".", func(name string) string { return quoteSQL(name, `"`) })
	}
	has := func(phrases ...Phrase) string {
		return join(q.Fields, " OR ", func(f Field) string { return column(f) + " @@ (" + join(phrases, " || ", tsquery) + ")" })
	}
	// A stop word gives an empty tsquery, which isWord tests for. The planner evaluates these tests once, as constants, so
	// they do not stop it from using the index.
	isWord := func(c Clause) string { return "numnode(" + tsquery(c.Phrases[0]) + ") > 0" }
	where := "(" + join(q.Clauses, " OR ", func(c Clause) string { return isWord(c) + " AND (" + has(c.Phrases...) + ")" }) + ")"
	if q.All {
		where = join(q.Clauses, " AND ", func(c Clause) string { return "(NOT " + isWord(c) + " OR " + has(c.Phrases...) + ")" }) +
			" AND (" + join(q.Clauses, " OR ", isWord) + ")"
	}
	if q.Excluded != nil {
		where += " AND (" + has(q.Excluded...) + ") IS NOT TRUE"
	}
	score := join(q.Clauses, " + ", func(c Clause) string {
		return times(float64(c.Times), "greatest("+join(c.Phrases, ", ", func(p Phrase) string {
			return join(q.Fields, ", ", func(f Field) string {
				return times(p.Weight*f.Weight, fmt.Sprintf("ts_rank(%s, %s)", column(f), tsquery(p)))
			})
		})+")")
	})
	return "WHERE " + where + " ORDER BY " + score + " DESC"
}

func times(factor float64, expression string) string {
	if factor == 1 {
		return expression
	}
	return fmt.Sprintf("%.6g * %s", factor, expression)
}

// Bleve returns a search request as JSON, for a query that was read with AsKeys. Bleve has no dis_max query to score a
// clause by its best phrase. We get that effect by counting a phrase only in the documents that have none of the clause's
// heavier phrases.
func (q Query) Bleve() string {
	if len(q.Clauses) == 0 {
		return matchNone
	}
	inFields := func(p Phrase) string {
		return join(q.Fields, ",", func(f Field) string {
			if len(p.Words) > 1 {
				return fmt.Sprintf(`{"field":%s,"terms":%s}`, toJSON(f.Name), toJSON(p.Words))
			}
			return fmt.Sprintf(`{"field":%s,"term":%s,"boost":%.6g}`, toJSON(f.Name), toJSON(p.Words[0]), p.Weight*f.Weight)
		})
	}
	without := func(query string, phrases []Phrase) string {
		if len(phrases) == 0 {
			return query
		}
		return fmt.Sprintf(`{"must":{"conjuncts":[%s]},"must_not":{"disjuncts":[%s]}}`, query, join(phrases, ",", inFields))
	}
	// Bleve scales a disjunction's score by the share of its parts that match. With a disjunction for each clause, a word
	// with many kin would score less. So the phrases of all the clauses go into a single one.
	scored := `{"disjuncts":[` + join(q.Clauses, ",", func(c Clause) string {
		queries := make([]string, len(c.Phrases))
		for i, p := range c.Phrases {
			if queries[i] = inFields(Phrase{p.Words, p.Weight * float64(c.Times)}); len(q.Fields) > 1 {
				queries[i] = `{"disjuncts":[` + queries[i] + "]}"
			}
			queries[i] = without(queries[i], c.Phrases[:i])
		}
		return strings.Join(queries, ",")
	}) + "]}"
	if q.All {
		required := join(q.Clauses, ",", func(c Clause) string { return `{"disjuncts":[` + join(c.Phrases, ",", inFields) + "]}" })
		scored = fmt.Sprintf(`{"must":{"conjuncts":[%s]},"filter":{"conjuncts":[%s]}}`, scored, required)
	}
	return `{"query":` + without(scored, q.Excluded) + "}"
}
