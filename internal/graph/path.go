package graph

import (
	"iter"
	"slices"

	"wordkin.example/wordkin/internal/word"
)

// A Step is a link as a path takes it.
type Step struct {
	Link     int32
	Backward bool // from the derived word to its base
}

// Paths yields every other member of from's family, nearest first, with a
// shortest path to it. Of equally short paths it takes the one whose least
// confident link is most confident. Stop early to search only nearby. The
// yielded slice is reused.
func (g *Graph) Paths(from word.ID) iter.Seq2[word.ID, []Step] { return g.Nearest(from, g.Len()) }

// Nearest is like Paths, but stops after limit members. It always yields all of from's direct neighbours, even if they
// are more. It stays fast when a neighbour has thousands of links.
func (g *Graph) Nearest(from word.ID, limit int) iter.Seq2[word.ID, []Step] {
	// Once we have enough members, we only look for better paths to them, and among at most this many links of each word.
	const searched = 256
	type visit struct {
		id       word.ID
		previous int32
		step     Step
		weakest  float32
	}
	// The search is breadth first. visits[start:end] are the words at one distance, and those appended are one link
	// further.
	return func(yield func(word.ID, []Step) bool) {
		visits := []visit{{id: from, weakest: 1}}
		seen := map[word.ID]int{from: 0}
		var path []Step
		for start, end := 0, 1; start < end && (start == 0 || end <= limit); start, end = end, len(visits) {
			for i := start; i < end; i++ {
				here := visits[i]
				for n, link := range g.LinksOf(here.id) {
					full := start > 0 && len(visits) > limit
					if full && n >= searched {
						break
					}
					l := g.Links[link]
					next := visit{l.Other(here.id), int32(i), Step{link, l.Derived == here.id}, min(here.weakest, l.Confidence)}
					if at, ok := seen[next.id]; !ok && !full {
						seen[next.id] = len(visits)
						visits = append(visits, next)
					} else if ok && at >= end && next.weakest > visits[at].weakest {
						visits[at] = next
					}
				}
			}
			for i := end; i < len(visits); i++ {
				path = path[:0]
				for at := int32(i); at != 0; at = visits[at].previous {
					path = append(path, visits[at].step)
				}
				slices.Reverse(path)
				if !yield(visits[i].id, path) {
					return
				}
			}
		}
	}
}

// Path returns the path that Paths gives from a to b, or nil if they are the
// same entry or in different families.
func (g *Graph) Path(a, b word.ID) []Step {
	if a == b || g.Family(a) != g.Family(b) {
		return nil
	}
	for id, path := range g.Paths(a) {
		if id == b {
			return path
		}
	}
	return nil
}
