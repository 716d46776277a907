package automaton

import (
	"maps"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestStoredForm(t *testing.T) {
	// The alphabet is a, b, c. Both words share the chain state for b, and the final state with the number 7.
	want := "\x03\x03b\x00a\x00c\x00" + "\x22\x03\x02\x05\x00\x00" + "\x81" + "\x40\x07\x00\x00"
	if got := New([]Item{{"ab", 7}, {"cb", 7}}).Data(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func itemsOf(values map[string]uint32) (items []Item) {
	for _, word := range slices.Sorted(maps.Keys(values)) {
		items = append(items, Item{word, values[word]})
	}
	return items
}

func TestAutomatonEqualsMap(t *testing.T) {
	word := rapid.OneOf(rapid.StringOfN(rapid.RuneFrom([]rune("abcя한")), 0, 5, -1), rapid.StringN(0, 2, -1))
	value := rapid.OneOf(rapid.Uint32Range(0, 2), rapid.Uint32Range(0, 2), rapid.Uint32())
	rapid.Check(t, func(t *rapid.T) {
		want, a := map[string]uint32{}, Open("")
		for _, added := range rapid.SliceOfN(rapid.MapOfN(word, value, 0, 200), 1, 3).Draw(t, "batches") {
			maps.Copy(want, added)
			a = Open(a.With(itemsOf(added)).Data())
		}
		var listed []Item
		for word, value := range a.All("") {
			listed = append(listed, Item{word, value})
		}
		if !slices.Equal(listed, itemsOf(want)) {
			t.Fatalf("it lists %v, want %v", listed, itemsOf(want))
		}
		for _, word := range slices.AppendSeq(rapid.SliceOf(word).Draw(t, "others"), maps.Keys(want)) {
			got, found := a.Find(word)
			if wanted, has := want[word]; got != wanted || found != has {
				t.Fatalf("Find(%q) = %d, %v, want %d, %v", word, got, found, wanted, has)
			}
			for at, letter := range word {
				if state := a.Walk(a.Start(), word[:at]); a.Step(state, letter) != 0 && !a.MayLeadTo(state, a.Rarity(letter)) {
					t.Fatalf("MayLeadTo rules out the %c of %q", letter, word)
				}
			}
		}
	})
}

func FuzzDamagedDataDoesNotPanic(f *testing.F) {
	f.Add(Of(map[string]uint32{"walk": 1, "walked": 2, "talked": 2, "한": 3}).Data(), "walked")
	many := map[string]uint32{} // enough for Step's fast way, which stops short of the end of the data
	for i := range 500 {
		many[strconv.Itoa(i*i)] = uint32(i)
	}
	f.Add(Of(many).Data(), "10201")
	f.Fuzz(func(_ *testing.T, data, word string) {
		a, n := Open(data), 0
		if a.Find(word); len(data) > 64 { // a few more states can spell more paths than there is time for
			return
		}
		for range a.All("") {
			if n++; n == 100 {
				break
			}
		}
	})
}
