package corpus

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wordkin.example/wordkin/internal/input"
)

// countsExtension is usual for count files, which are also known by their content.
const countsExtension = ".wkc"

var textExtensions = []string{
	"", ".txt", ".text", ".md", ".markdown", ".conllu", ".conllup", ".cupt", ".conll", ".vert", ".vrt", ".jsonl", ".ndjson",
}

var pageExtensions = []string{".html", ".htm", ".xhtml"}

// A file with one of the xmlExtensions is taken from a folder only if it is TEI, since most XML is data.
var xmlExtensions = []string{".xml", ".tei"}

// A file with one of the tableExtensions is taken from a folder only if the user named a field, since such files beside
// a corpus mostly hold its metadata.
var tableExtensions = []string{".csv", ".tsv", ".xlsx", ".json"}

// fileExtension returns the extension that tells a file's format, passing over those of compression and numbering. For
// news.txt.01.gz it is ".txt".
func fileExtension(path string) string {
	path = strings.ToLower(path)
	for {
		ext := filepath.Ext(path)
		numbered := ext != "" && strings.Trim(ext, ".0123456789") == ""
		if !numbered && !slices.Contains([]string{".gz", ".zst", ".zstd", ".xz", ".bz2"}, ext) {
			return ext
		}
		path = strings.TrimSuffix(path, ext)
	}
}

// Files replaces each folder among paths by the corpus files under it, in
// lexical order, and lists what it leaves out. Hidden files go unmentioned.
func Files(paths []string, field string) (files, skipped []string, err error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case path == "-" && slices.Contains(files, "-"):
			return nil, nil, fmt.Errorf("standard input is named twice")
		case path == "-" || err == nil && !info.IsDir():
			files = append(files, path)
		case err != nil:
			return nil, nil, input.File{Path: path}.Wrap(0, err)
		default:
			found, left, err := filesUnder(path, field)
			if err != nil {
				return nil, nil, err
			}
			files, skipped = append(files, found...), append(skipped, left...)
		}
	}
	return files, skipped, nil
}

func isCountFile(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	magic := make([]byte, len(input.CountsMagic))
	_, _ = io.ReadFull(file, magic)
	return string(magic) == input.CountsMagic
}

func isCorpusFile(path, field string) bool {
	ext := fileExtension(path)
	return slices.Contains(textExtensions, ext) || slices.Contains(pageExtensions, ext) ||
		slices.Contains(tableExtensions, ext) && field != "" || slices.Contains(xmlExtensions, ext) && isTEI(path)
}

func isTEI(path string) bool {
	source, err := input.File{Path: path}.OpenBytes()
	if err != nil {
		return false
	}
	defer source.Close()
	head, _ := io.ReadAll(io.LimitReader(source, headSize))
	// The tags are plain ASCII in any encoding once the zero bytes of UTF-16 are removed, so we need not decode the file.
	return markupOf(bytes.ToValidUTF8(bytes.ReplaceAll(head, []byte{0}, nil), nil)) == tei
}

func filesUnder(folder, field string) (files, skipped []string, err error) {
	var counts []string
	// The separator makes WalkDir enter a folder that is named by a symbolic link.
	root := folder + string(filepath.Separator)
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		hidden := err == nil && path != root && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX")
		switch {
		case err != nil:
			return input.File{Path: path}.Wrap(0, err)
		case hidden && entry.IsDir():
			return filepath.SkipDir
		case hidden || entry.IsDir():
			return nil
		}
		switch info, err := os.Stat(path); {
		case err != nil || !info.Mode().IsRegular():
			skipped = append(skipped, path)
		case fileExtension(path) == countsExtension, !slices.Contains(textExtensions[1:], fileExtension(path)) && isCountFile(path):
			counts = append(counts, path)
		case isCorpusFile(path, field):
			files = append(files, path)
		default:
			skipped = append(skipped, path)
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, nil, err
	case files != nil && counts != nil:
		return nil, nil, input.File{Path: folder}.Errorf(0,
			"the folder has both text (%s) and counts (%s), which may have been made from it; name the files to read", files[0], counts[0])
	case files != nil || counts != nil:
		return append(files, counts...), skipped, nil
	}
	return nil, nil, input.File{Path: folder}.Errorf(0,
		"the folder has no corpus files (%s; with --field also %s); name other files one by one",
		strings.Join(slices.Concat(textExtensions[1:], pageExtensions, xmlExtensions), " "), strings.Join(tableExtensions, " "))
}
