package family

import (
	"strings"
	"testing"

	"wordkin.example/wordkin/internal/graph"
	"wordkin.example/wordkin/internal/lexicon"
	"wordkin.example/wordkin/internal/table"
	"wordkin.example/wordkin/internal/tree"
	"wordkin.example/wordkin/internal/word"
)

// keysOfLinks takes sure links as "base rule meaning derived", where ? is no meaning.
func keysOfLinks(rows string) (*graph.Graph, *lexicon.Keys) {
	var names []string
	for row := range strings.SplitSeq(rows, ",") {
		f := strings.Fields(row)
		names = append(names, f[0], f[3])
	}
	b := &graph.Builder{Words: word.VocabularyOf(names...)}
	for row := range strings.SplitSeq(rows, ",") {
		f := strings.Fields(row)
		rule := graph.Rule{Name: f[1], Definition: "nul words words", Meaning: graph.Meaning(strings.Trim(f[2], "?"))}
		b.Links = append(b.Links, graph.Link{
			Base: b.Words.ID(word.Parse(f[0])), Derived: b.Words.ID(word.Parse(f[3])), Rule: b.Rule(rule), Probability: 0.95, Cohesion: 0.95,
		})
	}
	g := tree.Choose(tree.Proposals{Words: b.Words, Graph: b.Graph()})
	return g, NewKeys(&lexicon.Lexicon{Vocabulary: b.Words, Graph: g}, nil, nil, []string{"less"})
}

func TestSearchKeysFollowMeanings(t *testing.T) {
	for name, c := range map[string]struct{ links, keys string }{
		"an action and not its participants": {
			"employ_V -ment action employment_N, employ_V -er agent employer_N, employ_V -ee patient employee_N",
			"employment employ, employer employer, employee employee",
		},
		"a new idea has its own transpositions": {
			"wash_V -able possibility washable_A, washable_A -ity quality washability_N", "washability washable",
		},
		"the part of speech must change": {
			"cover_V -age action coverage_N, orphan_N -age action orphanage_N, chlorine_N -ide relation chloride_N",
			"coverage cover, orphanage orphanage, chloride chloride",
		},
		"a word without a tag goes by the meaning": {
			"snarky -ness quality snarkiness, google -er agent googler", "snarkiness snarky, googler googler",
		},
		"aspect by a suffix and not by a prefix": {
			"wysłać_V -ać aspect wysyłać_V, pisać_V po- aspect popisać_V", "wysyłać wysłać, popisać popisać",
		},
		"an umlaut is no spelling variant": {"rosten_V umlaut causation rösten_V", "rösten rösten"},
		"a word does not join its two bases": {
			"regulate_V -or agent regulator_N, regulate_V -ory relation regulatory_A, regulator_N -y relation regulatory_A",
			"regulatory regulate, regulator regulator",
		},
		"a homograph does not join two families": {
			"assist_V -ant/N agent assistant_N, assist_V -ant relation assistant_A", "assistant assistant",
		},
		"links that no rule names": {
			"die_V irregular ? death_N, oak_N irregular ? oakum_N, study_V irregular ? student_N, study_V -ent agent student_N",
			"death die, oakum oakum, student student",
		},
		"no meanings at all": {
			"drive -r ? driver, hope -less ? hopeless, read re- ? reread", "driver drive, hopeless hopeless, reread reread",
		},
	} {
		_, keys := keysOfLinks(c.links)
		for row := range strings.SplitSeq(c.keys, ", ") {
			w, want, _ := strings.Cut(row, " ")
			i, _ := keys.Find(w)
			if got := keys.Spellings[keys.Keys[table.Search][i]]; got != want {
				t.Errorf("%s: %s has the key %s, want %s", name, w, got, want)
			}
		}
	}
}

func TestRulesKeyUnknownWordsByTheirMeanings(t *testing.T) {
	// Each of these agents is its verb's homograph, and so shares its key. That says nothing of a new word.
	g, keys := keysOfLinks(`cook_V zero agent cook_N, guide_V zero agent guide_N, judge_V zero agent judge_N,
		kind_A -ness quality kindness_N, dark_A -ness quality darkness_N, bold_A -ness quality boldness_N`)
	for i, rule := range g.Rules {
		if want := map[string]table.Level{"zero": table.Family, "-ness": table.Search}[rule.Name]; keys.RuleLevels[i] != want {
			t.Errorf("%s keys unknown words from the level %s, want %s", rule.Name, keys.RuleLevels[i], want)
		}
	}
}
