package build

import (
	"slices"

	"wordkin.example/wordkin/internal/family"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/word"
)

// This file applies the corrections that say where a word comes from: base, root and form.

// setOrigins applies the base, root and form lines. Each word that they name loses its links to its bases. Unless it is
// to be a root, it gets one link to the base or lemma that its line gives. The result has the entries that were moved,
// each with the kind of line that moved it.
func (c *corrector) setOrigins(origins []family.Origin) (moved map[word.ID]family.Directive) {
	moved = map[word.ID]family.Directive{}
	parents := map[word.ID]word.ID{}
	top := func(id word.ID) word.ID {
		for parent, has := parents[id]; has; parent, has = parents[id] {
			id = parent
		}
		return id
	}
	var linked []word.ID
	for _, o := range origins {
		own, from := c.words.Find(o.Word), c.words.Find(o.From)
		if o.IsOwnLemma() && from == nil { // with no entry to give the spelling to, it can only leave the others
			c.takeSpelled(word.Fold(o.Word.Lemma), func(word.Form) bool { return true })
			continue
		}
		if o.Kind == family.Form && from == nil {
			from = c.lemmasOf(o.From, origins)
		}
		if o.Kind != family.Root && from == nil || o.Kind == family.Form && !c.setForm(o.Word, from[0]) || own == nil {
			continue
		}
		if o.Kind == family.Root {
			c.detach(own)
			for _, id := range own {
				moved[id] = family.Root
			}
		} else if _, has := parents[own[0]]; !has && top(from[0]) != own[0] {
			c.attach(own, from[0], o.Kind == family.Form)
			parents[own[0]], linked = from[0], append(linked, own[0])
			for _, id := range own {
				moved[id] = o.Kind
			}
		}
	}
	if linked == nil {
		return moved
	}
	// The lexicon may have had the direction wrong. If the user says that edit is made from editor, then editor must lose
	// its link from edit. So the top of each corrected chain loses the bases that now lie below it.
	g := graph.New(c.words.Len(), c.rules, slices.Clone(c.links))
	circular := map[[2]word.ID]bool{}
	for _, id := range linked {
		for _, below := range descendants(g, top(id)) {
			circular[[2]word.ID{below, top(id)}] = true
		}
	}
	c.overrule(func(l graph.Link) bool { return circular[[2]word.ID{l.Base, l.Derived}] })
	return moved
}

// lemmasOf handles a form line whose lemma is itself only a form, and returns the entries that it is a form of. If
// media is a form of medium, then "form media mediae" adds mediae to medium.
func (c *corrector) lemmasOf(form word.Entry, origins []family.Origin) []word.ID {
	for range origins { // other lines may say whose form it is
		i := slices.IndexFunc(origins, func(o family.Origin) bool { return o.Kind == family.Form && o.Word == form })
		if i < 0 || c.words.Find(form) != nil {
			break
		}
		form = origins[i].From
	}
	return c.meanings(form)
}

// descendants returns id and every word that is made from it, directly or not, by bases of any rank.
func descendants(g *graph.Graph, id word.ID) []word.ID {
	found, seen := []word.ID{id}, map[word.ID]bool{id: true}
	for n := 0; n < len(found); n++ {
		for _, i := range g.LinksOf(found[n]) {
			if l := g.Links[i]; l.Rank != graph.Unranked && !seen[l.Derived] {
				found, seen[l.Derived] = append(found, l.Derived), true
			}
		}
	}
	return found
}

// overrule removes the links that match, records them so that they can be restored, and returns them. It never removes
// a link that a correction made.
func (c *corrector) overrule(matches func(graph.Link) bool) []graph.Link {
	removed := extract(&c.links, func(l graph.Link) bool { return l.Source != graph.FromCorrection && matches(l) })
	c.overruled.Links = append(c.overruled.Links, removed...)
	return removed
}

// detach takes away the bases and the compound parts of some homographs, and returns the links that it removed. Their
// links to each other stay, such as the one between the noun and the verb corner.
func (c *corrector) detach(ids []word.ID) []graph.Link {
	c.overruled.Compounds = append(c.overruled.Compounds,
		extract(&c.compounds, func(x graph.Compound) bool { return slices.Contains(ids, x.Word) })...)
	return c.overrule(func(l graph.Link) bool { return slices.Contains(ids, l.Derived) && !slices.Contains(ids, l.Base) })
}

// attach detaches some homographs, and gives the first of them one new base. If a rule made that word from that base
// before, the new link keeps the rule, and so its affix and meaning. inflected says that the word is a form of the
// base.
func (c *corrector) attach(ids []word.ID, base word.ID, inflected bool) {
	old := append(c.detach(ids), c.overrule(func(l graph.Link) bool { return l.Derived == ids[0] })...)
	link := graph.Link{Base: base, Derived: ids[0]}
	if i := slices.IndexFunc(old, func(l graph.Link) bool {
		return l.Base == base && l.Derived == ids[0] && l.Kind != graph.Compounding && l.Kind != graph.Inflection && !c.rules[l.Rule].Sibling
	}); i >= 0 && !inflected {
		link.Rule, link.Kind = old[i].Rule, old[i].Kind
	} else {
		link.Rule, link.Kind = c.rule(correctedRule), graph.KindOf(graph.Rule{Inflection: inflected}, c.words.Lemma(base), c.words.Lemma(ids[0]))
	}
	c.addLink(link)
}
