package validate_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/english"
	"wordkin.example/wordkin/french"
	"wordkin.example/wordkin/german"
	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/query"
	"wordkin.example/wordkin/internal/word"
)

// This file reads explanations as a person would. It shares no code or threshold with package validate:
// it knows on which side each sentence belongs, and checks what the sentence claims against the lexicon.

// A reader has a lexicon to look things up in.
type reader struct {
	*wordkin.Lexicon
	data  *lexicon.Lexicon
	rules map[string]wordkin.Rule
}

// A sentence is a reason beside the rest of its pair's page.
type sentence struct {
	reader
	wordkin.Verdict
	parts []string // what the pattern captured
}

func (s sentence) number(i int) float64 {
	n, _ := strconv.ParseFloat(strings.ReplaceAll(s.parts[i], ",", ""), 64)
	return n
}

func (s sentence) shows(i int, figure float64) bool { return math.Abs(s.number(i)-figure) < 0.0051 }

func (s sentence) id(name string) word.ID { return s.data.Vocabulary.Exactly(word.Parse(name)) }

// names reports whether a part means the entry and no other, so that a homograph needs its part of speech.
func (s sentence) names(i int, entry string) bool {
	e, text := word.Parse(entry), s.parts[i]
	for tag, class := range map[string]string{"_N": "the noun ", "_V": "the verb ", "_A": "the adjective ", "_B": "the adverb "} {
		if lemma, found := strings.CutPrefix(text, class); found {
			text = lemma + tag
		}
	}
	meant := s.data.Vocabulary.Find(word.Parse(text))
	return text == entry && e.POS != word.Untagged || slices.Equal(meant, []word.ID{s.id(entry)}) || text == entry && len(meant) > 1
}

func (s sentence) namesEither(i int) bool { return s.names(i, s.A.Word) || s.names(i, s.B.Word) }

func (s sentence) lemmas() (a, b string) {
	return word.Parse(s.A.Word).Lemma, word.Parse(s.B.Word).Lemma
}

func (s sentence) spelledAlike() bool {
	a, b := s.lemmas()
	return word.Loose(a) == word.Loose(b)
}

// sharedRun is the length of the longest part that both words have.
func (s sentence) sharedRun() (longest int) {
	x, y := s.lemmas()
	a, b := []rune(word.Loose(x)), word.Loose(y)
	for i := range a {
		for i+longest < len(a) && strings.Contains(b, string(a[i:i+longest+1])) {
			longest++
		}
	}
	return longest
}

func (s sentence) quotesSharedRun(i int) bool {
	a, b := s.lemmas()
	part := word.Loose(s.parts[i])
	return strings.Contains(word.Loose(a), part) && strings.Contains(word.Loose(b), part) && len([]rune(part)) == s.sharedRun()
}

// link returns the one link that joins the pair as the file has it, or an empty one.
func (s sentence) link() graph.Link {
	for _, i := range s.data.Graph.Between(s.id(s.A.Word), s.id(s.B.Word)) {
		l := s.data.Graph.Links[i]
		if len(s.Path) == 1 && s.data.Graph.Rules[l.Rule].Name == s.Path[0].Rule && l.Probability == s.Path[0].Probability {
			return l
		}
	}
	return graph.Link{}
}

func (s sentence) weakest() wordkin.Link {
	return slices.MinFunc(s.Path, func(a, b wordkin.Link) int { return int(math.Copysign(1, float64(a.Probability-b.Probability))) })
}

// namesWeakStep checks "the step from 1 to 2" and its probability in part 3.
func (s sentence) namesWeakStep(below float32) bool {
	return slices.ContainsFunc(s.Path, func(l wordkin.Link) bool {
		return s.names(1, l.Base) && s.names(2, l.Derived) && l.Probability == s.weakest().Probability && l.Probability < below &&
			s.shows(3, float64(l.Probability))
	})
}

// record returns the reliability of the pair's rule, or NaN if the sentence has it wrong.
func (s sentence) record() float64 {
	rule := s.rules[s.parts[1]]
	if len(s.Path) != 1 || s.Path[0].Rule != rule.Name || !s.shows(2, rule.Reliability) || s.number(3) != float64(rule.Links) {
		return math.NaN()
	}
	return rule.Reliability
}

// likeness returns the pair's as a share of that of kin, or NaN if the sentence has it wrong.
func (s sentence) likeness() float64 {
	if s.Meaning == nil || !s.shows(1, float64(s.Meaning.Dense)) || s.parts[1] == "-0.00" {
		return math.NaN()
	}
	return s.number(1) / s.number(2)
}

func (s sentence) isFormOf(spelling, entry string) bool {
	paradigms, _ := s.Forms(entry)
	return slices.ContainsFunc(paradigms, func(p wordkin.Paradigm) bool {
		return slices.ContainsFunc(p.Forms, func(f wordkin.Form) bool { return f.Form == spelling })
	})
}

const (
	likenessFigures = ` contexts \(likeness (\S+); kin have about (\S+), strangers 0\)(?:, going by little text|, though a text hardly .*)?`
	ruleSubject     = `(?:they fit the rule |their rule, |their kind of link, “)(.+?)(?:, which|,|”,) `
	ruleFigures     = ` \(reliability (\S+) over (\S+) links\)`
)

func uncheckable(sentence) bool { return true }

// claims has, for each side, the sentences that a person would put there, with what makes each true.
var claims = map[string]map[string]func(s sentence) bool{
	"for": {
		`they are used in (?:fairly )?similar` + likenessFigures:                 func(s sentence) bool { return s.likeness() > 0.55 },
		ruleSubject + `(?:mostly|nearly always) keeps the meaning` + ruleFigures: func(s sentence) bool { return s.record() > 0.7 },
		`they fit the rule (\S+)`:                       func(s sentence) bool { return s.Path[0].Rule == s.parts[1] },
		`they are related in form, by (\d+) links?`:     func(s sentence) bool { return s.number(1) == float64(len(s.Path)) },
		`the dictionary's definitions support the link`: func(s sentence) bool { return s.LogOdds > max(0, s.ModelLogOdds) },
		`pretrained vectors put them nearer than .*`:    func(s sentence) bool { return s.link().Nearness > 0 },
		`they are spelled alike`:                        sentence.spelledAlike,
		`they are the same word`:                        func(s sentence) bool { return s.A.Word == s.B.Word },
		`they share “(.+)”(?: \(accents aside\))?, which is too long to be chance`: func(s sentence) bool {
			return s.quotesSharedRun(1) && s.sharedRun() >= 5
		},
		`(.+) is also an inflected form of (.+)`: func(s sentence) bool {
			a, b := s.lemmas()
			return s.names(2, s.A.Word) && s.parts[1] == b && s.isFormOf(b, s.A.Word) ||
				s.names(2, s.B.Word) && s.parts[1] == a && s.isFormOf(a, s.B.Word)
		},
		`each of the (\d+) steps between them (?:probably )?keeps the meaning \(the weakest has (\S+)\)`: func(s sentence) bool {
			return s.number(1) == float64(len(s.Path)) && s.shows(2, float64(s.weakest().Probability)) && s.number(2) > 0.5
		},
		`their spellings differ in a way that is common among kin`: func(s sentence) bool {
			return len(s.Path) == 0 && !s.spelledAlike()
		},
		`counted with their derivatives, they are used in similar contexts`: uncheckable,
		`no one fact decides, but .* mostly related .*`:                     func(s sentence) bool { return s.Related >= 0.5 },
		`the built-in labels, .* [4-7] of 7`: func(s sentence) bool {
			return s.link().Source == graph.FromGrade && s.Related >= 0.5
		},
		`their link is labelled as related`: func(s sentence) bool {
			return s.link().Source == graph.FromLabel && s.Related == 1
		},
		`you labelled them R: .*|your corrections (?:join them|link them|say that .* is (?:made from|a form of) .*)`: func(s sentence) bool {
			return s.Related == 1
		},
		`the file of links gives their link the probability (1.00|0.[5-9]\d)`: func(s sentence) bool { return s.shows(1, s.Related) },
		`the imported lexicon links them, .*`: func(s sentence) bool {
			return s.link().Source == graph.FromImport
		},
	},
	"against": {
		`they are used in (?:rather )?different` + likenessFigures:           func(s sentence) bool { return s.likeness() < 0.55 },
		ruleSubject + `(?:often|mostly) pairs unrelated words` + ruleFigures: func(s sentence) bool { return s.record() < 0.7 },
		`the dictionary's definitions give the link (?:only weak|little or no) support`: func(s sentence) bool {
			return s.link().DictionaryShift < 0 && s.Related < 0.9
		},
		`pretrained vectors put them further apart than .*`: func(s sentence) bool { return s.link().Nearness < 0 },
		`their spellings have little in common`:             func(s sentence) bool { return s.sharedRun() <= 3 && !s.spelledAlike() },
		`one spelling often hides two unrelated words`:      sentence.spelledAlike,
		`their longest shared part, “(.+)”(?: \(accents aside\))?, is short enough to be chance`: func(s sentence) bool {
			return s.quotesSharedRun(1) && s.sharedRun() <= 4 && !s.spelledAlike()
		},
		`(.+) is better explained by (.+) \((\S+)\)`: func(s sentence) bool {
			return s.names(1, s.Path[0].Derived) && slices.ContainsFunc(s.data.Graph.LinksOf(s.id(s.Path[0].Derived)), func(i int32) bool {
				l := s.data.Graph.Links[i]
				return s.names(2, s.data.Vocabulary.Name(l.Base)) && s.shows(3, float64(l.Probability)) && float64(l.Probability) > s.Related
			})
		},
		`(.+) \((\S+) uses\) is far commoner than (.+) \((\S+) uses?\), which a derivative seldom is`: func(s sentence) bool {
			uses := func(name string) float64 { return math.Round(s.data.Vocabulary.Frequency(s.id(name))) }
			base, derived := s.Path[0].Base, s.Path[0].Derived
			return s.names(1, derived) && s.names(3, base) && s.number(2) == uses(derived) && s.number(4) == uses(base) &&
				uses(derived) > 2*uses(base)
		},
		`(\p{Lu}.*) is written as a name, and (\P{Lu}+) is not`: func(s sentence) bool {
			a, b := s.lemmas()
			return a == s.parts[1] && b == s.parts[2] || b == s.parts[1] && a == s.parts[2]
		},
		`the step from (.+) to (.+), on their path, (?:probably )?does not keep the meaning \((\S+)\)`: func(s sentence) bool {
			return s.namesWeakStep(0.5)
		},
		`the step from (.+) to (.+), on their path, is doubtful \((\S+)\)`: func(s sentence) bool {
			return s.namesWeakStep(0.7)
		},
		`the step from .+, on their path, is labelled as not related`: func(s sentence) bool {
			_, graded := graph.Link{Source: graph.FromGrade, Probability: s.weakest().Probability}.Grade()
			return s.weakest().Probability == 0 || graded && s.weakest().Probability < 0.5
		},
		`they are (\d+) steps apart, and meaning can drift at each`: func(s sentence) bool {
			return len(s.Path) > 1 && s.number(1) == float64(len(s.Path))
		},
		`no chain of links joins them|no affix that the lexicon knows turns one into the other`: func(s sentence) bool {
			return len(s.Path) == 0
		},
		`counted with their derivatives, they are used in different contexts`: uncheckable,
		`only their form speaks for them, since nothing shows .*`:             func(s sentence) bool { return s.Related < 0.5 },
		`no one fact decides, but .* mostly unrelated .*`:                     func(s sentence) bool { return s.Related < 0.5 },
		`the built-in labels, .* [1-3] of 7`: func(s sentence) bool {
			return s.link().Source == graph.FromGrade && s.Related < 0.5
		},
		`their link is labelled as not related|you labelled them [MNLC]: .*`: func(s sentence) bool {
			return s.Related == 0
		},
		`your corrections (?:keep them apart|say that .* is a root, .*)`: func(s sentence) bool {
			return s.Related == 0
		},
		`the file of links gives their link the probability (0.[0-4]\d)`: func(s sentence) bool { return s.shows(1, s.Related) },
	},
	"neither": {
		`the lexicon has no corpus or vectors, .*`: func(s sentence) bool { return s.Meaning == nil },
		`too little is known of how (.+) is used`:  func(s sentence) bool { return s.namesEither(1) },
		`the lexicon lacks (.+), so only their spelling counts`: func(s sentence) bool {
			return !s.A.Known && strings.EqualFold(s.A.Word, s.parts[1]) || !s.B.Known && strings.EqualFold(s.B.Word, s.parts[1])
		},
	},
}

var claimPatterns = func() map[string]*regexp.Regexp {
	patterns := map[string]*regexp.Regexp{}
	for _, sentences := range claims {
		for claim := range sentences {
			patterns[claim] = regexp.MustCompile("^(?:" + claim + ")$")
		}
	}
	return patterns
}()

// believes reports whether a text is true of a pair, and belongs on the side.
func (r reader) believes(v wordkin.Verdict, side, text string) bool {
	for claim, isTrue := range claims[side] {
		if parts := claimPatterns[claim].FindStringSubmatch(text); parts != nil && isTrue(sentence{r, v, parts}) {
			return true
		}
	}
	return false
}

// objection returns what is wrong with an explanation, or "".
func (r reader) objection(v wordkin.Verdict) string {
	if len(v.Reasons) == 0 || len(v.Reasons) > 5 {
		return fmt.Sprint("it has ", len(v.Reasons), " reasons")
	}
	if first := v.Reasons[0].Weight; first == 0 || first > 0 != (v.Related >= 0.5) {
		return "it does not start with a reason on the verdict's side"
	}
	for _, reason := range v.Reasons {
		for side, isOn := range map[string]bool{"for": reason.Weight > 0, "against": reason.Weight < 0, "neither": reason.Weight == 0} {
			// That no other side takes it shows that this test can tell the sides apart.
			if r.believes(v, side, reason.Text) != isOn || isOn && reason.Side() != side {
				return fmt.Sprintf("%q is untrue or on the wrong side", reason.Text)
			}
		}
	}
	if strings.Contains(v.Note, "different families") && v.SameFamily || strings.Contains(v.Note, "No links") && len(v.Path) > 0 {
		return "its note is untrue"
	}
	return ""
}

// mixedPairs returns links, pairs further apart, neighbours in the alphabet, and words beside a derivative that the lexicon may lack.
func mixedPairs(data *lexicon.Lexicon, each int, prefix, suffix string) (pairs [][2]string) {
	links, name := data.Graph.Links, data.Vocabulary.Name
	for n := range each {
		link, other := links[n*len(links)/each], links[(2*n+1)*len(links)/(2*each)]
		family := data.Graph.Members(data.Graph.Family(link.Base))
		pairs = append(pairs,
			[2]string{name(link.Base), name(link.Derived)}, [2]string{name(other.Derived), name(other.Base)},
			[2]string{name(link.Derived), name(family[n%len(family)])}, [2]string{name(link.Base), name(max(0, link.Base-3))},
			[2]string{name(link.Base), prefix + strings.ToLower(data.Vocabulary.Lemma(link.Base)) + suffix})
	}
	return pairs
}

func TestNoReasonIsOnTheWrongSide(t *testing.T) {
	for language, c := range map[string]struct {
		open           func() *wordkin.Lexicon
		prefix, suffix string
	}{"English": {english.Lexicon, "un", "able"}, "German": {german.Lexicon, "un", "lich"}, "French": {french.Lexicon, "re", ""}} {
		t.Run(language, func(t *testing.T) {
			r := reader{c.open(), (*query.Lexicon)(c.open()).Data(), map[string]wordkin.Rule{}}
			for _, rule := range r.Rules() {
				r.rules[rule.Name] = rule
			}
			var explained, rejected, vague, faults int
			for _, pair := range mixedPairs(r.data, 500, c.prefix, c.suffix) {
				v, err := r.Why(pair[0], pair[1])
				if err != nil {
					continue // not every invented word can be analysed
				}
				if objection := r.objection(v); objection != "" {
					t.Errorf("%v, with the probability %.2f and the path %v: %s: %+v", pair, v.Related, v.Path, objection, v.Reasons)
					if faults++; faults == 10 {
						t.FailNow()
					}
					continue
				}
				if explained++; v.Related < 0.5 {
					rejected++
				}
				if strings.HasPrefix(v.Reasons[0].Text, "no one fact") {
					vague++
				}
			}
			t.Logf("%d pairs, of which %d are rejected and %d rest on no one fact", explained, rejected, vague)
			if explained < 2000 || min(rejected, explained-rejected) < 200 || vague > explained/20 {
				t.Error("want 2,000 pairs with both verdicts among them, and a fact behind 19 in 20")
			}
		})
	}
}
