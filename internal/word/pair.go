package word

// A Class says how the two words of a pair are related, after Zeller et al.
// (2014). Its value is the letter that stands in label files.
type Class byte

// The five classes. Only Related counts as kin.
const (
	Related       Class = 'R' // in form and in meaning
	Morphological Class = 'M' // in form and history, no longer in meaning
	Unrelated     Class = 'N' // alike by accident
	LemmaError    Class = 'L' // one of the two is not a lemma
	Compounded    Class = 'C' // one is a compound of the other
)

// Classes lists the classes in the order of the paper's tables.
var Classes = [...]Class{Related, Morphological, Unrelated, LemmaError, Compounded}

func (c Class) String() string { return string(rune(c)) }

// A Label is a judged pair.
type Label struct {
	A, B  Entry
	Class Class
}

// The range of grades. Corn and corner, which are alike by accident, have the lowest, and slow and slowly the highest.
const (
	LowestGrade  = 1
	HighestGrade = 7
)

// A GradedLabel also says how plainly the two meanings are related, from 1 to 7, and whether B is made straight from A.
type GradedLabel struct {
	Label
	Grade     int
	Immediate bool
}

// A Link is a derivation as a file states it. Rule is "" where none is named.
type Link struct {
	Base, Derived Entry
	Rule          string
	// Type is the type of the relation in a DeriNet file, or "" for a link from another file.
	Type string
}
