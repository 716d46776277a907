package space

import (
	"math/rand/v2"
	"sync/atomic"

	"wordkin.example/wordkin/internal/word"
)

const (
	rankSample = 1000 // as in Zeller et al.
	// cachedProfiles bounds a Ranker's memory at 128 MB.
	cachedProfiles = 1 << 15
)

// A Ranker gives rank similarity (Zeller et al., section 3.4). Some words have a high cosine with many others, and some
// with few, so one cosine can mean different things. Rank similarity asks instead what share of a random sample of words
// is less like governor than govern is. Goroutines may share a Ranker.
type Ranker struct {
	space    *Space
	sample   []word.ID
	postings [][]posting               // by context: the members of the sample that have it, with its weight in their unit vectors
	profiles []atomic.Pointer[profile] // a cache, indexed by id modulo its length
}

type posting struct {
	member int32
	weight float32
}

// A profile is an entry's cosine with each member of the sample.
type profile struct {
	id      word.ID
	cosines []float32
}

// NewRanker draws the sample of entries that ranks are taken among.
func (s *Space) NewRanker(seed uint64) *Ranker {
	r := &Ranker{
		space: s, sample: s.Sample(rankSample, 0, seed),
		postings: make([][]posting, len(s.sparse.contexts)), profiles: make([]atomic.Pointer[profile], cachedProfiles),
	}
	for member, id := range r.sample {
		columns, codes := s.sparse.row(id)
		length := float32(s.sparse.norm(id))
		for i, column := range columns {
			r.postings[column] = append(r.postings[column], posting{int32(member), weights[codes[i]] / length})
		}
	}
	return r
}

// Sample draws up to n entries at random from those that have a vector and at least the given support.
func (s *Space) Sample(n int, support float32, seed uint64) []word.ID {
	var ids []word.ID
	for id := range word.ID(s.Len()) {
		if s.Has(id) && s.Support(id) >= support {
			ids = append(ids, id)
		}
	}
	random := rand.New(rand.NewPCG(seed, 1))
	n = min(n, len(ids))
	for i := range n {
		j := i + random.IntN(len(ids)-i)
		ids[i], ids[j] = ids[j], ids[i]
	}
	return ids[:n:n]
}

// Ranks returns the share of the sample that is less like a than b is
// (forward), and the share that is less like b than a is (backward). Both are 0
// if either entry has no vector.
func (r *Ranker) Ranks(a, b word.ID) (forward, backward float32) {
	if !r.space.Has(a) || !r.space.Has(b) {
		return 0, 0
	}
	cosine, _ := r.space.Cosine(a, b)
	return r.rank(a, b, cosine), r.rank(b, a, cosine)
}

func (r *Ranker) rank(from, to word.ID, cosine float32) float32 {
	below, others := 0, 0
	for member, c := range r.profile(from).cosines {
		if id := r.sample[member]; id != from && id != to {
			if others++; c < cosine {
				below++
			}
		}
	}
	return float32(below) / float32(max(others, 1))
}

func (r *Ranker) profile(id word.ID) *profile {
	slot := &r.profiles[id%cachedProfiles]
	if p := slot.Load(); p != nil && p.id == id {
		return p
	}
	p := &profile{id, make([]float32, len(r.sample))}
	if r.space.hasWholeRows() {
		columns, codes := r.space.sparse.row(id)
		length := float32(r.space.sparse.norm(id))
		for i, column := range columns {
			weight := weights[codes[i]] / length
			for _, other := range r.postings[column] {
				p.cosines[other.member] += weight * other.weight
			}
		}
	} else {
		for member, other := range r.sample {
			p.cosines[member], _ = r.space.Similarity(id, other)
		}
	}
	slot.Store(p)
	return p
}
