package dump

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"wordkin.example/wordkin/internal/word"
)

const graphMLStart = xml.Header + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="lemma" for="node" attr.name="lemma" attr.type="string"/>
<key id="pos" for="node" attr.name="pos" attr.type="string"/>
<key id="frequency" for="node" attr.name="frequency" attr.type="double"/>
<key id="family" for="node" attr.name="family" attr.type="string"/>
<key id="morphological_family" for="node" attr.name="morphological_family" attr.type="int"/>
<key id="rule" for="edge" attr.name="rule" attr.type="string"/>
<key id="probability" for="edge" attr.name="probability" attr.type="double"/>
<key id="accepted" for="edge" attr.name="accepted" attr.type="boolean"/>
<key id="meaning" for="edge" attr.name="meaning" attr.type="string"/>
<graph edgedefault="directed">
`

// WriteGraphML writes every entry as a node, and every link as an edge from its base.
func (s Source) WriteGraphML(w io.Writer) error {
	out := bufio.NewWriter(w) // keeps its first error for Flush
	fmt.Fprint(out, graphMLStart)
	for e := range s.entries() {
		fmt.Fprintf(out, `<node id="n%d"><data key="label">%s</data><data key="lemma">%s</data><data key="pos">%s</data>`+
			`<data key="frequency">%g</data><data key="family">%s</data><data key="morphological_family">%d</data></node>`+"\n",
			e.ID, xmlText(e.Name), xmlText(e.Lemma), e.POS, e.Frequency, xmlText(e.Family), e.MorphologicalFamily)
	}
	for _, l := range s.Graph.Links {
		fmt.Fprintf(out, `<edge source="n%d" target="n%d"><data key="rule">%s</data><data key="probability">%g</data>`+
			`<data key="accepted">%t</data><data key="meaning">%s</data></edge>`+"\n",
			l.Base, l.Derived, xmlText(s.rule(l)), l.Probability, s.accepted(l), xmlText(s.meaning(l)))
	}
	fmt.Fprint(out, "</graph>\n</graphml>\n")
	return out.Flush()
}

func xmlText(s string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(s)) // a Builder cannot fail
	return escaped.String()
}

// dotText also escapes &, since Graphviz reads HTML entities in labels.
var dotText = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)

// WriteDOT draws the morphological families of the given entries for Graphviz. If none are given, it draws every family
// that has a link. Coherent families are boxed, and rejected links dashed.
func (s Source) WriteDOT(w io.Writer, around []word.ID) error {
	chosen := map[int32]bool{}
	for _, id := range around {
		chosen[s.Graph.Family(id)] = true
	}
	drawn := func(id word.ID) bool {
		return chosen[s.Graph.Family(id)] || len(chosen) == 0 && len(s.Graph.LinksOf(id)) > 0
	}
	out := bufio.NewWriter(w)
	fmt.Fprint(out, "digraph wordkin {\n  graph [rankdir=LR, style=rounded, color=gray];\n  node [shape=plaintext];\n  edge [fontsize=10];\n")
	for i, tree := range s.Forest.Trees {
		if !drawn(tree[0].Entry) {
			continue
		}
		fmt.Fprintf(out, "  subgraph cluster_%d {\n", i)
		for _, node := range tree {
			fmt.Fprintf(out, "    n%d [label=\"%s\"];\n", node.Entry, dotText.Replace(s.Vocabulary.Name(node.Entry)))
		}
		fmt.Fprint(out, "  }\n")
	}
	for _, l := range s.Graph.Links {
		if drawn(l.Base) {
			style := "dashed"
			if s.accepted(l) {
				style = "solid"
			}
			fmt.Fprintf(out, "  n%d -> n%d [label=\"%s %.2f\", style=%s];\n", l.Base, l.Derived, dotText.Replace(s.rule(l)), l.Probability, style)
		}
	}
	fmt.Fprint(out, "}\n")
	return out.Flush()
}
