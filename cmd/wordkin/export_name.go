package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// formatsNamed says which values of --to may be written under each file extension. If the list is nil, as for .pdf, no
// export is such a file. An extension that is not here, such as .txt, suits any format.
var formatsNamed = map[string][]string{
	".xlsx": {"words", "tsv"}, ".csv": {"words", "tsv"},
	".tsv":  {"words", "tsv", "derinet", "morphynet", "solr", "postgres-table"},
	".json": {"jsonl"}, ".jsonl": {"jsonl"}, ".ndjson": {"jsonl"}, ".db": {"sqlite"}, ".sqlite": {"sqlite"}, ".sqlite3": {"sqlite"},
	".xml": {"graphml"}, ".graphml": {"graphml"}, ".dot": {"dot"}, ".gv": {"dot"},
	".xls": nil, ".xlsm": nil, ".ods": nil, ".parquet": nil, ".sql": nil, ".gexf": nil, ".html": nil, ".docx": nil, ".wk": nil,
	".pdf": nil, ".png": nil, ".svg": nil, ".jpg": nil, ".gz": nil, ".zst": nil, ".xz": nil, ".bz2": nil, ".zip": nil,
}

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// checkName refuses a file name whose extension promises another format, as in "--to sqlite -o words.xlsx".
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
