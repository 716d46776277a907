package search

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"wordkin.example/wordkin/internal/word"
	"wordkin.example/wordkin/stemmer"
)

// A Term is a key that a query word matches, and how much a match counts.
type Term struct {
	Key    string
	Weight float64
}

// Expand is the library's Lexicon.Expand, at the level of the index.
type Expand func(word string) ([]Term, error)

// ExpandAt makes an Expand from Lexicon.Expand and a level. It is generic because this package cannot import the
// library's types.
func ExpandAt[Level, Reason ~string, T ~struct {
	Key    string  `json:"key"`
	Weight float64 `json:"weight"`
	Reason Reason  `json:"reason"`
}](expand func(string, Level) ([]T, error), level Level) Expand {
	return func(w string) ([]Term, error) {
		expanded, err := expand(w, level)
		terms := make([]Term, len(expanded))
		for i, term := range expanded {
			fields := struct {
				Key    string
				Weight float64
				Reason Reason
			}(term)
			terms[i] = Term{fields.Key, fields.Weight}
		}
		return terms, err
	}
}

// A Phrase is words that must stand side by side, and how much a match counts. Most phrases are a single word.
type Phrase struct {
	Words  []string
	Weight float64
}

func (p Phrase) text() string { return strings.Join(p.Words, " ") }

// A Clause is one thing that the user asked for. Its first phrase is what they typed, such as governor. The others may
// stand in for it, such as govern, and come heaviest first. A document scores by the best phrase that it has, multiplied
// by Times, which is how often the user typed the clause.
type Clause struct {
	Phrases []Phrase
	Times   int
}

// A Field is a part of the documents to search, and how much a match in it counts.
type Field struct {
	Name   string
	Weight float64
}

// ParseFields reads lists such as "title^2,body".
func ParseFields(lists ...string) (fields []Field, err error) {
	for typed := range strings.SplitSeq(strings.Join(lists, ","), ",") {
		name, weight, weighted := strings.Cut(typed, "^")
		field := Field{strings.TrimSpace(name), 1}
		if field.Name == "" {
			return nil, fmt.Errorf("%q has an empty name; name the field to search", strings.Join(lists, ","))
		}
		if weighted {
			field.Weight, err = strconv.ParseFloat(strings.TrimSpace(weight), 64)
			if isUsable := field.Weight > 0 && field.Weight <= math.MaxFloat32; err != nil || !isUsable {
				return nil, fmt.Errorf("%q: want a weight above 0 after the ^, as in title^2", typed)
			}
		}
		fields = append(fields, field)
	}
	if len(fields) > mostFields {
		return nil, fmt.Errorf("names %d fields; want at most %d", len(fields), mostFields)
	}
	return fields, nil
}

// A Query is a user's text, read and expanded. One without clauses matches nothing.
type Query struct {
	Clauses []Clause
	// Excluded are the phrases that a document must not have.
	Excluded []Phrase
	Fields   []Field
	// All says that a document must match every clause, each in any of the fields.
	All bool
	// Cut says that the text was too long for an engine, and that its last words were left out.
	Cut bool
}

// A QueryReader turns users' texts into queries.
//
// A query holds words, and leaves it to the engine's analyzer to make terms of them. So it suits an index however large
// its table is, whatever version of a stemmer the engine has, and whichever stop words it drops.
type QueryReader struct {
	Expand Expand
	// Tokens splits a text into words, and is meant to be Stemmer.Tokens. If it is nil, the Unicode rules are used.
	Tokens func(text string) iter.Seq[stemmer.Token]
	// AsKeys is for bleve, whose index holds the stemmer's own keys. The query then holds keys in small letters.
	AsKeys bool
	// Operators makes "a phrase", -excluded and OR mean what they do in a web search. Otherwise they are only text.
	Operators bool
	Fields    []Field
	All       bool
}

// mostTerms is the most that Lucene allows in a query by default. A word counts once for each field.
const mostTerms = 1024

// mostFields limits the fields of a query, so that mostTerms still leaves room for a few words.
const mostFields = 64

// An item is a word or a phrase as it was typed.
type item struct {
	words            []string
	quoted, excluded bool
	// alternative says that OR stands before it.
	alternative bool
}

// itemPattern matches a quoted phrase or a word, either of which may follow a minus. It accepts curly quotation marks,
// since phones and word processors type those. A mark that ends a word, as in 27" monitor, opens no phrase.
var itemPattern = regexp.MustCompile(`(-?)(?:["“”„«»]([^"“”„«»]*)["“”„«»]?|[^-\s\p{Z}][^\s\p{Z}]*)|[^\s\p{Z}]+`)

func (r QueryReader) items(text string) (items []item) {
	addWords := func(text string, afterOR bool) {
		for i, w := range r.words(text) {
			items = append(items, item{words: []string{w}, alternative: afterOR && i == 0})
		}
	}
	if !r.Operators {
		addWords(text, false)
		return items
	}
	afterOR, previousEnd := false, -1
	for _, at := range itemPattern.FindAllStringSubmatchIndex(text, -1) {
		typed, quoted := text[at[0]:at[1]], at[4] >= 0
		excluded := at[3] > at[2] && at[0] != previousEnd // the hyphen of "Tour de France"-Sieger excludes nothing
		isOR := typed == "OR" && len(items) > 0
		if words := r.words(typed); words != nil && (quoted || excluded) {
			items = append(items, item{words, quoted, excluded, afterOR})
		} else if !isOR {
			addWords(typed, afterOR)
		}
		afterOR, previousEnd = isOR && !items[len(items)-1].excluded, at[1]
	}
	return items
}

func (r QueryReader) words(text string) (found []string) {
	if r.Tokens == nil {
		return slices.Collect(words(text))
	}
	for token := range r.Tokens(text) {
		found = append(found, text[token.Start:token.End])
	}
	return found
}

// Read returns the query for a text. If that would have too many terms for an engine, it drops the kin with the lowest
// weights, and if need be the text's last words.
func (r QueryReader) Read(text string) (Query, error) {
	q := Query{Fields: r.Fields, All: r.All}
	room, cost := mostTerms/len(r.Fields), 1
	if r.All {
		cost = 3 // onlyStopWords names each word twice more
	}
	for _, it := range r.items(word.Normalize(text)) {
		if len(it.words)*cost > room {
			if q.Cut, it.words = true, it.words[:room/cost]; len(it.words) == 0 {
				break
			}
		}
		phrases, err := r.phrases(it)
		if err != nil {
			return q, err
		}
		room -= len(it.words) * cost
		switch last := len(q.Clauses) - 1; {
		case it.excluded:
			q.Excluded = append(q.Excluded, phrases[0])
		case it.alternative && last >= 0:
			q.Clauses[last].Phrases = append(q.Clauses[last].Phrases, phrases...) // dropLightest sorts them
		default:
			q.Clauses = append(q.Clauses, Clause{phrases, 1})
		}
	}
	q.Clauses = countRepeats(q.Clauses)
	q.dropLightest(cost)
	return q, nil
}

// phrases returns what was typed and, for a word that is neither quoted nor excluded, its kin.
func (r QueryReader) phrases(it item) ([]Phrase, error) {
	phrases, isExact := []Phrase{{slices.Clone(it.words), 1}}, it.quoted || it.excluded
	if isExact && !r.AsKeys {
		return phrases, nil
	}
	for i, w := range it.words {
		terms, err := r.Expand(w)
		if err != nil {
			return nil, err
		}
		for k, term := range terms {
			if r.AsKeys {
				term.Key = strings.ToLower(term.Key)
			}
			if r.AsKeys && k == 0 {
				phrases[0].Words[i] = term.Key
			} else if !isExact {
				phrases = r.appendKey(phrases, term)
			}
		}
	}
	return phrases, nil
}

var closed = strings.NewReplacer("-", "", " ", "")

// appendKey adds a phrase for each spelling by which an engine can find a key. An engine splits co-operate into two
// tokens, which do not match cooperate, so we ask for both spellings.
func (r QueryReader) appendKey(phrases []Phrase, term Term) []Phrase {
	spellings := []string{term.Key}
	if !r.AsKeys {
		spellings = append(spellings, closed.Replace(term.Key))
	}
	for _, spelling := range spellings {
		if !slices.ContainsFunc(phrases, func(p Phrase) bool { return word.Fold(p.text()) == word.Fold(spelling) }) {
			phrases = append(phrases, Phrase{[]string{spelling}, term.Weight})
		}
	}
	return phrases
}

// countRepeats merges clauses that are the same, and counts them in Times.
func countRepeats(clauses []Clause) (distinct []Clause) {
	places := map[string]int{}
	for _, c := range clauses {
		name := word.Fold(fmt.Sprint(c.Phrases))
		if at, repeated := places[name]; repeated {
			distinct[at].Times++
		} else {
			places[name], distinct = len(distinct), append(distinct, c)
		}
	}
	return distinct
}

// dropLightest drops the phrases with the lowest weights until the query has at most mostTerms, and sorts those that
// stay. It never drops the first phrase of a clause, each of whose words counts as cost terms.
func (q *Query) dropLightest(cost int) {
	type kin struct {
		clause int
		Phrase
	}
	var all []kin
	room := mostTerms / len(q.Fields)
	for _, p := range q.Excluded {
		room -= len(p.Words)
	}
	for i, c := range q.Clauses {
		room -= cost * len(c.Phrases[0].Words)
		for _, p := range c.Phrases[1:] {
			all = append(all, kin{i, p})
		}
		q.Clauses[i].Phrases = c.Phrases[:1:1]
	}
	slices.SortStableFunc(all, func(a, b kin) int { return cmp.Compare(b.Weight, a.Weight) })
	for _, k := range all {
		if room -= len(k.Words); room >= 0 {
			q.Clauses[k.clause].Phrases = append(q.Clauses[k.clause].Phrases, k.Phrase)
		}
	}
}
