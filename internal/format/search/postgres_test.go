//go:build unix

package search

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/format/search/server"
)

func TestPostgres(t *testing.T) {
	needEngine(t, "PostgreSQL")
	running, err := server.StartPostgres(scripts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(running.Stop)
	all := trials(t)
	for _, s := range []postgres{
		{running, t, Postgres, ".syn", Query.Postgres}, {running, t, PostgresTable, ".tsv", Query.PostgresTable},
	} {
		t.Run(s.engine.Name, func(t *testing.T) {
			s.t = t
			s.run("DROP SCHEMA public CASCADE; CREATE SCHEMA public;")
			s.tryWords(all)
			s.tryWeights()
			s.trySearchBoxes()
			s.tryRestoring()
		})
	}
}

// A postgres is a server, and one of the ways to load a table into it.
type postgres struct {
	server.Postgres
	t         *testing.T
	engine    Engine
	extension string
	clauses   func(Query, string) string
}

const column = `d.Its "terms`

func (s postgres) tryWords(all []trial) {
	for _, tr := range all {
		s.index(tr, tr.words())
		var plain, ready []string
		for _, w := range tr.words() {
			plain = append(plain, typed(tr, w))
			ready = append(ready, s.clauses(expanded(s.t, column, w, expanding(tr.lexicon, nil)), tr.name))
		}
		tr.check(s.t, "plain", s.search(tr, plain...))
		tr.check(s.t, "expanded", s.search(tr, ready...))
	}
}

func (s postgres) tryWeights() {
	s.index(waters, watersTexts)
	for text, want := range map[string][]string{syntax: watersRanked, "?!": nil, "lake " + strings.Repeat("a", 3000): {"lake water"}} {
		checkRanking(s.t, text, s.search(waters, s.clauses(expanded(s.t, column, text, watersKin), waters.name))[0], want)
	}
	if s.engine.Name == Postgres.Name { // the configuration alone
		checkFound(s.t, "to_tsquery", s.search(waters, `WHERE "Its ""terms" @@ to_tsquery('waters', 'rivers-water')`)[0], watersTexts[3:])
	}
}

func (s postgres) trySearchBoxes() {
	texts := []string{`<p class="intro">Hello &amp; <b>welcome</b><br/></p><!-- hidden -->`, "Kabel 2,5 m", "Kabel 5,2 m", "Speaker X10s"}
	s.index(shop, append(texts, shopTexts...))
	for _, c := range shopCases {
		checkFound(s.t, "expanded "+c.text, s.search(shop, s.clauses(boxed(s.t, column, c.text, true, shopKin), shop.name))[0], c.want)
	}
	for _, c := range append([]searchCase{
		{"how to install the drivers", shopTexts[:1]}, {"hello welcome", texts[:1]}, {"intro or amp or br or hidden", nil},
		{"kabel 2,5", texts[1:2]}, {"x10", nil}, {"webhook or driver", []string{shopTexts[0], shopTexts[8]}},
	}, shopCases...) {
		own := "WHERE to_tsvector('english', body) @@ websearch_to_tsquery('english', " + quoteSQL(c.text, "'") + ")"
		found := s.search(shop, typed(shop, c.text), own)
		checkFound(s.t, c.text, found[0], c.want)
		checkFound(s.t, "stock "+c.text, found[1], c.want)
	}
	s.index(jackets, jacketTexts)
	for _, c := range jacketCases {
		found := s.search(jackets, typed(jackets, c.text),
			s.clauses(boxed(s.t, column, c.text, true, expanding(jackets.lexicon, nil)), jackets.name))
		checkFound(s.t, c.text, found[0], c.want)
		checkFound(s.t, "expanded "+c.text, found[1], c.want)
	}

	rows := join(titledTexts, ", ", func(d [2]string) string { return "('" + d[0] + "', '" + d[1] + "')" })
	s.run("CREATE TABLE titled AS SELECT b AS name, shop_vector(nullif(t, 'blue')) AS t0, shop_vector(t) AS title, " +
		"shop_vector(b) AS body FROM (VALUES " + rows + ") v(t, b);" +
		"CREATE INDEX ON titled USING gin (title); CREATE INDEX ON titled USING gin (body);")
	for _, c := range titledCases {
		check := checkRanking
		if c.all {
			check = checkFound
		}
		clauses := s.clauses(boxed(s.t, c.fields, c.text, c.all, fourKin), shop.name)
		check(s.t, c.text, cells(s.run("SELECT array_to_string(ARRAY(SELECT name FROM titled " + clauses + `), E'\t')`))[0], c.want)
	}
	withNull := s.clauses(boxed(s.t, "t0,body", "old -socks", true, fourKin), shop.name)
	checkFound(s.t, "beside a NULL", cells(s.run("SELECT name FROM titled " + withNull))[0], []string{"old shoes"})
	plan := s.run("SET enable_seqscan = off; EXPLAIN SELECT name FROM titled " +
		s.clauses(boxed(s.t, "title,body", "the red shoes", true, shopKin), shop.name))
	if !strings.Contains(plan, "Bitmap Index Scan") {
		s.t.Errorf("a ready query uses no index:\n%s", plan)
	}
}

func (s postgres) tryRestoring() {
	dump, err := exec.Command("pg_dump", "--clean", "--if-exists", "--dbname", s.URL()).Output()
	if err != nil {
		s.t.Fatal(err)
	}
	s.run(string(dump))
	checkFound(s.t, "after a restore", s.search(jackets, typed(jackets, "Jacken"))[0], jacketTexts[:2])
}

// index follows the printed steps.
func (s postgres) index(tr trial, documents []string) {
	_, code := tr.export(s.t, s.engine, filepath.Join(s.Dictionaries(), tr.name+s.extension))
	if tr.options.Parts {
		tr.export(s.t, s.engine, filepath.Join(s.Dictionaries(), tr.name+".rules"))
	}
	generated, fill := fmt.Sprintf("GENERATED ALWAYS AS (%s_vector(body)) STORED", tr.name), ""
	if s.engine.Name == PostgresTable.Name {
		generated, fill = "", fmt.Sprintf(`UPDATE %s_texts SET "Its ""terms" = %[1]s_vector(body);`, tr.name)
	}
	s.run(code + fmt.Sprintf(`
		CREATE TABLE %s_texts (body text, "Its ""terms" tsvector %s);
		CREATE INDEX ON %[1]s_texts USING gin ("Its ""terms");
		INSERT INTO %[1]s_texts SELECT unnest(string_to_array(%[3]s, '|')); %s`,
		tr.name, generated, quoteSQL(strings.Join(documents, "|"), "'"), fill))
}

func typed(tr trial, text string) string {
	return fmt.Sprintf(`WHERE "Its ""terms" @@ %s_query(%s)`, tr.name, quoteSQL(text, "'"))
}

// search returns the documents that each of some clauses finds.
func (s postgres) search(tr trial, clauses ...string) [][]string {
	return cells(s.run(join(clauses, "\n", func(c string) string {
		return fmt.Sprintf(`SELECT array_to_string(ARRAY(SELECT body FROM %s_texts d %s), E'\t');`, tr.name, c)
	})))
}

func (s postgres) run(sql string) string {
	s.t.Helper()
	rows, err := s.Run(sql)
	if err != nil {
		s.t.Fatal(err)
	}
	return rows
}
