//go:build unix

package search

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestSolr(t *testing.T) {
	needEngine(t, "Solr")
	home := t.TempDir()
	conf := func(core, file string) string { return filepath.Join(home, core, "conf", file) }
	addCore := func(core, fieldType string, documents, queries []string) {
		write(t, filepath.Join(home, core, "core.properties"), "")
		write(t, conf(core, "solrconfig.xml"), `<config>
			<luceneMatchVersion>9.12</luceneMatchVersion>
			<schemaFactory class="ClassicIndexSchemaFactory"/>
			<requestHandler name="/select" class="solr.SearchHandler"/>
		</config>`)
		write(t, conf(core, "schema.xml"),
			`<schema name="trial" version="1.7">`+fieldType+`<field name="body" type="text_wordkin"/></schema>`)
		write(t, conf(core, "documents.txt"), strings.Join(documents, "\n"))
		write(t, conf(core, "queries.txt"), strings.Join(queries, "\n"))
	}
	found := func(core string) [][]string {
		lines, err := os.ReadFile(conf(core, "found.txt"))
		if err != nil {
			t.Fatal(err)
		}
		return cells(string(lines))
	}

	all, engines := trials(t), []Engine{Solr, SolrSynonyms}
	for _, tr := range all {
		for _, engine := range engines {
			if strings.HasPrefix(tr.name, "has_") && engine.Name != Solr.Name {
				continue
			}
			_, code := tr.export(t, engine, conf(tr.name+engine.Name, "a&b,c.txt"))
			// Solr's query parser takes a star for a wildcard, before any analyzer sees it.
			addCore(tr.name+engine.Name, code, tr.words(), strings.Fields(strings.ReplaceAll(strings.Join(tr.groups, " "), "*", `\*`)))
		}
	}

	weighted := func(tr trial, core string, kin Expand) (code string) {
		table, _ := tr.export(t, Solr, conf(core, Solr.DefaultFile))
		var synonyms strings.Builder
		if _, err := table.WriteWeighted(t.Context(), &synonyms, kin); err != nil {
			t.Fatal(err)
		}
		write(t, conf(core, "kin.txt"), synonyms.String())
		_, code = SolrWeighted.Configuration(Setup{"kin.txt", table.analyzer, tr.options})
		return code
	}
	addCore(waters.name, weighted(waters, waters.name, watersKin), watersTexts, []string{"Rivers", "lake"})

	// Solr's parser reads some queries in its own way, so the stock analyzer says what they should find.
	const stockType = `<fieldType name="text_wordkin" class="solr.TextField">
		<analyzer class="org.apache.lucene.analysis.en.EnglishAnalyzer"/></fieldType>`
	texts := func(cases []searchCase) (queries []string) {
		for _, c := range cases {
			queries = append(queries, c.text)
		}
		return queries
	}
	addCore("stock", stockType, shopTexts, texts(shopCases))
	boxes := []Engine{Solr, SolrSynonyms, SolrWeighted}
	for _, engine := range boxes {
		for _, box := range []struct {
			trial
			texts []string
			cases []searchCase
			kin   Expand
		}{
			{shop, shopTexts, shopCases, shopKin},
			{jackets, jacketTexts, jacketCases, expanding(jackets.lexicon, map[string][]Term{"Lederjacke": {{"Mantel", 0.5}}})},
		} {
			core, code := box.name+engine.Name, ""
			if engine.Name == SolrWeighted.Name {
				code = weighted(box.trial, core, box.kin)
			} else {
				_, code = box.export(t, engine, conf(core, engine.DefaultFile))
			}
			addCore(core, code, box.texts, texts(box.cases))
		}
	}

	write(t, filepath.Join(home, "solr.xml"), "<solr/>")
	cache, _ := os.UserCacheDir()
	jars := filepath.Join(cmp.Or(os.Getenv("WORDKIN_SOLR"), filepath.Join(cache, "wordkin-ci", "solr")), "*")
	java := exec.Command("java", "-Xmx512m", "-XX:TieredStopAtLevel=1", "-cp", jars, "testdata/solr/Search.java", home)
	if output, err := java.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	for _, tr := range all {
		for _, engine := range engines {
			if !strings.HasPrefix(tr.name, "has_") || engine.Name == Solr.Name {
				tr.check(t, engine.Name, found(tr.name+engine.Name))
			}
		}
	}
	checkRanking(t, "Rivers", found(waters.name)[0], watersRanked)
	checkRanking(t, "lake", found(waters.name)[1], []string{"lake water"})
	for _, engine := range boxes {
		for i, c := range shopCases {
			want := found("stock")[i]
			if engine.Name != Solr.Name && slices.Contains(want, "State of the art") { // a synonym filter closes the stop words' gap
				want = append(want, "State art")
			}
			checkFound(t, engine.Name+": "+c.text, found(shop.name + engine.Name)[i], want)
		}
		for i, c := range jacketCases {
			checkFound(t, engine.Name+": "+c.text, found(jackets.name + engine.Name)[i], c.want)
		}
	}
	checkFound(t, "the stock analyzer", found("stock")[0], shopCases[0].want)
}
