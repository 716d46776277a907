package corpus

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAllSpellingsHasRareWordsAndTheirPieces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "text.txt")
	if err := os.WriteFile(path, []byte("The fax-modem, the Modem and the cable."), 0o600); err != nil {
		t.Fatal(err)
	}
	text, err := Read(t.Context(), []string{path}, Options{MinCount: 3})
	if err != nil {
		t.Fatal(err)
	}
	defer text.Close()
	all, err := text.AllSpellings(t.Context())
	for _, want := range []string{"the", "fax", "modem", "cable"} {
		if err != nil || !slices.Contains(all, want) {
			t.Errorf("%q lacks %s: %v", all, want, err)
		}
	}
}
