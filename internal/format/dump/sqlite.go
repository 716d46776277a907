package dump

import (
	"cmp"
	"context"
	"database/sql"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	_ "modernc.org/sqlite" // the driver

	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/word"
)

//go:embed schema.sql
var schema string

// WriteSQLite writes a database with the tables of schema.sql. It is built in
// memory, so it can go to a pipe and leaves no journal behind.
func (s Source) WriteSQLite(ctx context.Context, w io.Writer) error {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return err
	}
	defer db.Close()
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := conn.ExecContext(ctx, "BEGIN;"+schema); err != nil {
		return err
	}
	if err := s.fill(&inserter{ctx: ctx, conn: conn, statements: map[string]*sql.Stmt{}}); err != nil {
		return err
	}
	if _, err := conn.ExecContext(ctx, "COMMIT"); err != nil {
		return err
	}
	return conn.Raw(func(driver any) error {
		file, err := driver.(interface{ Serialize() ([]byte, error) }).Serialize()
		if err == nil {
			_, err = w.Write(file)
		}
		return err
	})
}

func (s Source) fill(to *inserter) error {
	defer to.close()
	forms, formsErr := s.allForms()
	words, tableErr := s.Table()
	manifest, manifestErr := json.Marshal(s.Manifest)
	if err := errors.Join(formsErr, tableErr, manifestErr); err != nil {
		return err
	}
	for e := range s.entries() {
		to.insert("entries", e.ID, e.Name, e.Lemma, e.POS, e.Gender, e.Frequency, e.Family, e.MorphologicalFamily)
	}
	for id, r := range s.Graph.Rules {
		to.insert("rules", id, r.Name, r.Definition, r.Opposite, r.Inflection, string(r.Meaning))
	}
	for _, l := range s.Graph.Links {
		to.insert("links", l.Base, l.Derived, l.Rule, rounded(l.Probability), s.accepted(l))
	}
	for _, c := range s.Compounds {
		for i, part := range c.Parts {
			to.insert("compounds", c.Word, i+1, part)
		}
	}
	for _, f := range forms {
		to.insert("forms", f.Spelling, f.Entry, rounded(f.Share))
	}
	for spelling, lemma := range words.All(table.Lemma) {
		key := func(level table.Level) string { return words.Key(spelling, level) }
		to.insert("keys", word.Fold(spelling), lemma, key(table.Search), key(table.Family), key(table.Root))
	}
	to.insert("manifest", string(manifest))
	return to.err
}

// rounded converts a float32 without the false digits that widening adds: 0.96 would become 0.9599999785.
func rounded(share float32) float64 { return math.Round(float64(share)*1e6) / 1e6 }

// An inserter adds rows to tables. It keeps its first error and does nothing after that, so callers need check only once.
type inserter struct {
	ctx        context.Context
	conn       *sql.Conn
	statements map[string]*sql.Stmt
	err        error
}

func (in *inserter) insert(table string, values ...any) {
	if in.err = cmp.Or(in.err, in.ctx.Err()); in.err != nil {
		return
	}
	if in.statements[table] == nil {
		statement, err := in.conn.PrepareContext(in.ctx, fmt.Sprintf("INSERT INTO %s VALUES (?%s)", table, strings.Repeat(", ?", len(values)-1)))
		if in.err = err; err != nil {
			return
		}
		in.statements[table] = statement
	}
	// With a context, the driver would start a goroutine for every row.
	_, in.err = in.statements[table].Exec(values...)
}

func (in *inserter) close() {
	for _, statement := range in.statements {
		_ = statement.Close()
	}
}
