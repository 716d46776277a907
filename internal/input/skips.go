package input

import (
	"cmp"
	"slices"
	"sync"
)

// A Skip counts the things of one kind that were passed over in a file.
type Skip struct {
	// File is "" for the corpus as a whole.
	File string `json:"file,omitempty"`
	// What is a plural, such as "rows without a word".
	What  string `json:"what"`
	Count int    `json:"count"`
	// Line is where the first of them is, or 0 if that is unknown.
	Line int `json:"line,omitempty"`
}

// Skips gathers what readers pass over. Goroutines may share it, and nil gathers nothing.
type Skips struct {
	mutex sync.Mutex
	list  []Skip
}

// Add notes a skip, unless its count is 0.
func (s *Skips) Add(skip Skip) {
	if s == nil || skip.Count == 0 {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.list = append(s.list, skip)
}

// List returns the skips in a fixed order. A file that was read twice counts once.
func (s *Skips) List() []Skip {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Compact(slices.SortedFunc(slices.Values(s.list), func(a, b Skip) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.What, b.What))
	}))
}

// A Tally counts lines, and remembers the first.
type Tally struct{ Count, First int }

// Add counts one more.
func (t *Tally) Add(line int) {
	if t.Count++; t.Count == 1 {
		t.First = line
	}
}

// Skip notes that a reader passed over parts of f.
func (f File) Skip(what string, t Tally) { f.Skips.Add(Skip{f.Name(), what, t.Count, t.First}) }
