package graph

import "wordkin.example/wordkin/internal/word"

// A Meaning is what a rule adds to the meaning of its base. All languages share one list, so that their
// rules can be compared: English -er, French -eur and Polish -arz all make an Agent.
type Meaning string

// Meanings lists them all. docs/rules.md gives an example of each.
var Meanings = []Meaning{
	"action",       // the act or its result: govern, government
	"agent",        // who or what does it: drive, driver
	"patient",      // who undergoes it: employ, employee
	"person",       // who belongs to it or deals with it: art, artist; Rome, Roman
	"quality",      // being so: happy, happiness
	"relation",     // having to do with it, or having it: nation, national; rock, rocky
	"likeness",     // like it, without being it: leather, leatherlike
	"number",       // its rank, multiple or fraction: five, fifth
	"manner",       // in that way: slow, slowly
	"possibility",  // that can be done: read, readable
	"activity",     // to do it, give it or use it: advice, advise; German Arbeit, arbeiten
	"causation",    // to make or become so: modern, modernise
	"place",        // where it is done or kept: bake, bakery
	"collective",   // a group, field or doctrine: member, membership; real, realism
	"feminine",     // poet, poetess
	"diminutive",   // book, booklet
	"augmentative", // more of it, or worse: sensitive, hypersensitive
	"negation",     // its opposite, lack or undoing: happy, unhappy; hope, hopeless
	"repetition",   // again or back: read, reread
	"aspect",       // the same act as done, as going on or as happening by itself: Polish pisać, napisać
	"direction",    // where, when or with whom: German gehen, ausgehen; war, postwar
}

// KeepsIdea reports whether a word that is made with this meaning names the same thing or idea as its base, so that
// a search for one should find the other. Grammars call that transposition: delivery is deliver said as a noun, and
// national is nation said as an adjective. Every other meaning names something new. A driver is no driving, a booklet
// is no book, and what is washable need not have been washed.
//
// The two parts of speech count too, since an affix that transposes one class makes a new thing of another: the -hood
// of falsehood and of childhood. A word without a tag is taken to be of the class that the meaning asks for.
//
// Where the meaning is not known, a change of class is the best sign of transposition: die, death.
func (m Meaning) KeepsIdea(base, derived word.POS) bool {
	switch m {
	case "action", "quality":
		return base != derived || base == word.Untagged
	case "":
		return base != derived && derived != word.Untagged || base == word.Untagged
	case "relation", "manner":
		return derived != word.Noun
	case "activity":
		return base != word.Adjective
	case "aspect":
		return true
	}
	return false
}

// IsParticipant reports whether the meaning names someone or something that takes part in what the base names, as
// driver, employee and artist do.
func (m Meaning) IsParticipant() bool { return m == "agent" || m == "patient" || m == "person" }
