package input

import (
	"iter"
	"strings"
)

// A record is a row that is not empty, split into trimmed cells.
type record struct {
	line  int
	cells []string
}

// Besides a character, the separator can be one of these.
const (
	oneColumn  = '\n'
	spaces     = ' '
	inWorkbook = 0
)

// splitText yields the records of text. Their slice of cells is reused, so a caller must copy one that it keeps. Lines
// that start with "# " are comments. spans says whether a quoted cell in the given column may hold line breaks.
//
// encoding/csv would not do: in a word list, a stray quote is text, and must not swallow the lines after it.
func splitText(text string, separator byte, spans func(column int) bool) iter.Seq[record] {
	return func(yield func(record) bool) {
		var cells []string
		for rest, line := text, 1; rest != ""; {
			start, more := rest, true
			for cells = cells[:0]; more; {
				var cell string
				cell, rest, more = cutCell(rest, separator, spans(len(cells)))
				cells = append(cells, cell)
			}
			if cells = tidy(cells); len(cells) > 0 && !isComment(start, cells) && !yield(record{line, cells}) {
				return
			}
			line += strings.Count(start[:len(start)-len(rest)], "\n")
		}
	}
}

func isComment(line string, cells []string) bool {
	return strings.HasPrefix(line, "# ") || len(cells) == 1 && (strings.HasPrefix(line, "##") || strings.HasPrefix(line, "```"))
}

// cutCell takes one cell off text, and says whether the record has more.
func cutCell(text string, separator byte, spans bool) (cell, rest string, more bool) {
	text = strings.TrimLeft(text, " ")
	cell, end, quoted := cutQuoted(text, separator, spans)
	if !quoted {
		for end < len(text) && text[end] != separator && text[end] != '\n' {
			end++
		}
		cell = text[:end]
	}
	if end == len(text) {
		return cell, "", false
	}
	return cell, text[end+1:], text[end] != '\n'
}

// cutQuoted reads a cell in CSV's quotes from the start of text, and returns where it ends. If the quotes do not enclose
// the whole cell, ok is false, and they are ordinary text.
func cutQuoted(text string, separator byte, spans bool) (cell string, end int, ok bool) {
	if !strings.HasPrefix(text, `"`) {
		return "", 0, false
	}
	for i, broken := 1, false; i < len(text); i++ {
		switch {
		case text[i] == '\n' && !spans:
			broken = true
			// This column allows no line breaks. We still accept one if the cell has no separator, since it then cannot be two
			// rows with stray quotes. Row.check can then refuse the cell with a clear message.
			if separator == oneColumn || separator == spaces || strings.ContainsAny(text[:i], "\n"+string(separator)) {
				return "", 0, false
			}
		case text[i] == separator && broken:
			return "", 0, false
		case text[i] != '"':
		case strings.HasPrefix(text[i:], `""`):
			i++
		default:
			end = i + 1
			for end < len(text) && text[end] != separator && (text[end] == ' ' || text[end] == '\t') {
				end++
			}
			if end < len(text) && text[end] != separator && text[end] != '\n' {
				return "", 0, false
			}
			return strings.ReplaceAll(text[1:i], `""`, `"`), end, true
		}
	}
	return "", 0, false
}

// tidy trims the cells, drops the empty ones at the end, and removes the
// apostrophe that keeps a spreadsheet from taking a cell for a formula.
func tidy(cells []string) []string {
	for i, cell := range cells {
		cell = strings.TrimSpace(strings.TrimPrefix(cell, "\ufeff"))
		if len(cell) > 1 && cell[0] == '\'' && strings.IndexByte("=+-@", cell[1]) >= 0 {
			cell = cell[1:]
		}
		cells[i] = cell
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}
