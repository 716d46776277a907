package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// formatsNamed gives, for each extension that implies a kind of file, the values of --to that write that kind. Other
// extensions, such as .txt, suit any format.
var formatsNamed = map[string][]string{
	".xlsx": {"words", "tsv"}, ".csv": {"words", "tsv"},
	".tsv":  {"words", "tsv", "derinet", "morphynet", "solr", "postgres-table"},
	".json": {"jsonl"}, ".jsonl": {"jsonl"}, ".ndjson": {"jsonl"}, ".db": {"sqlite"}, ".sqlite": {"sqlite"}, ".sqlite3": {"sqlite"},
	".xml": {"graphml"}, ".graphml": {"graphml"}, ".dot": {"dot"}, ".gv": {"dot"},
	".xls": nil, ".xlsm": nil, ".ods": nil, ".parquet": nil, ".sql": nil, ".gexf": nil, ".html": nil, ".docx": nil, ".wk": nil,
	".pdf": nil, ".png": nil, ".svg": nil, ".jpg": nil, ".gz": nil, ".zst": nil, ".xz": nil, ".bz2": nil, ".zip": nil,
}

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// checkName refuses to write a format under a name that says it is something else.
func checkName(path, format string) error {
	extension := extensionOf(path)
	switch formats, implied := formatsNamed[extension]; {
	case !implied || slices.Contains(formats, format):
		return nil
	case formats == nil:
		return fmt.Errorf("-o %s: no export is a %s file; choose another name, and convert or compress the file afterwards",
			path, extension)
	default:
		return fmt.Errorf("-o %s: %s is not written as a %s file; choose another name, or export --to %s",
			path, format, extension, strings.Join(formats, " or "))
	}
}
