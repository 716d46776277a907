package table

import (
	"slices"
	"testing"

	"wordkin.example/wordkin/internal/automaton"
)

func TestStoredPartsComeBack(t *testing.T) {
	compounds := map[string][]string{
		"lebenszeit": {"leben", "zeit"}, "arbeitszeit": {"arbeit", "zeit"}, "häuserblock": {"haus", "block"},
		"schreibtisch": {"schreiben", "tisch"}, "blauäugig": {"blau", "auge"}, "vergissmeinnicht": {"vergessen", "mein", "nicht"},
		"doorbell": {"bell"}, "tomtom": {"tom", "tom"},
	}
	w, values := NewWriter(""), map[string]uint32{}
	for whole, parts := range compounds {
		values[whole] = w.Compound(whole, parts)
	}
	table := New(Parts{Compounds: Index{automaton.Of(values), w.Records()}})
	for whole, want := range compounds {
		if got := table.partsOf(whole); !slices.Equal(got, want) {
			t.Errorf("%s has the parts %q, want %q", whole, got, want)
		}
	}
	if values["lebenszeit"] != values["arbeitszeit"] {
		t.Error("two compounds with the same joint and head do not share a record")
	}
}
