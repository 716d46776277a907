package en

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/word"
)

func TestRead(t *testing.T) {
	db, err := readDatabase("testdata")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, e := range db.Entries() {
		got = append(got, e.POS.String()+": "+strings.Join(db.Forms(e), " "))
	}
	want := "N: baker bakers|N: corn corns|N: corner corners|N: mouse mice mouses|V: bake bakes baked baking|" +
		"V: sing sang sung sings singing|V: stop stopped stopping stops|A: pale paler palest|B: soon sooner"
	if strings.Join(got, "|") != want {
		t.Errorf("forms are %q, want %q", got, want)
	}
	baker := db.Senses[word.Parse("baker_N")][0]
	p := baker.Pointers[0]
	if p.From != "baker" || p.To != "bake" || baker.Definition != "someone who bakes bread" || baker.Examples[0] != "the baker rose early" {
		t.Errorf("baker is %+v", *baker.synset)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("data.noun", "01 18 n 01 baker 0 001 + 01 v 0109 | x")
	f.Add("index.noun", "baker n 2 1 + 2 1 01 09")
	f.Add("cntlist.rev", "baker% 1 6")
	f.Fuzz(func(t *testing.T, name, line string) {
		folder := t.TempDir()
		if _, err := os.Stat(filepath.Join("testdata", name)); err != nil || !filepath.IsLocal(name) ||
			os.CopyFS(folder, os.DirFS("testdata")) != nil || os.WriteFile(filepath.Join(folder, name), []byte(line), 0o600) != nil {
			t.Skip()
		}
		db, err := readDatabase(folder)
		if err != nil {
			if !strings.Contains(err.Error(), filepath.Base(name)) {
				t.Errorf("%v does not name %s", err, name)
			}
			return
		}
		for _, e := range db.Entries() {
			db.Forms(e)
		}
	})
}

func TestOtherEditions(t *testing.T) {
	folder := t.TempDir()
	nouns, err := os.ReadFile("testdata/data.noun")
	const licence = "  1 This software and database is being provided\n" +
		"  14 WordNet 3.1 Copyright 2011 by Princeton University.  All rights reserved.  \n"
	if err := errors.Join(err, os.CopyFS(folder, os.DirFS("testdata")), os.Remove(filepath.Join(folder, "cntlist.rev")),
		os.WriteFile(filepath.Join(folder, "data.noun"), append([]byte(licence), nouns...), 0o600)); err != nil {
		t.Fatal(err)
	}
	if got, want := Credit(folder), "WordNet 3.1 Copyright 2011 by Princeton University. All rights reserved."; got != want {
		t.Errorf("the credit is %q, want %q", got, want)
	}
	if db, err := readDatabase(folder); err != nil || len(db.Entries()) != 9 {
		t.Fatalf("without counts: %v", err)
	}
	if err := os.WriteFile(filepath.Join(folder, "index.sense"), []byte("baker%1:18:00:: 00000001 1 7\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if db, err := readDatabase(folder); err != nil || db.Uses[word.Parse("baker_N")] != 7 {
		t.Errorf("with index.sense, baker is not used 7 times: %v", err)
	}
}
