package main

import (
	"bufio"
	"fmt"
	"io"
	"strconv"

	"wordkin.example/wordkin"
	"wordkin.example/wordkin/internal/metric"
)

// A neighbourPrinter writes each neighbourhood as it comes.
type neighbourPrinter struct {
	print func(wordkin.Neighbourhood) error
	close func() error
}

func newNeighbourPrinter(w io.Writer, format string, everyMetric, pair bool) neighbourPrinter {
	if format == "json" {
		rows := newPrinter[wordkin.Neighbourhood](w, format, nil, nil)
		return neighbourPrinter{rows.add, rows.close}
	}
	out := bufio.NewWriterSize(w, 1<<18)
	if format == "tsv" {
		var rows []byte
		return neighbourPrinter{func(n wordkin.Neighbourhood) error {
			rows = appendNeighbourRows(rows[:0], n, everyMetric)
			_, err := out.Write(rows)
			return err
		}, out.Flush}
	}
	var held []wordkin.Neighbourhood
	gap := ""
	return neighbourPrinter{func(n wordkin.Neighbourhood) (err error) {
		var text string
		switch held = append(held, n); {
		case !everyMetric:
			text = neighbourText(n)
		case len(held) < len(metric.Names):
			return nil
		case pair:
			text = scoresText(held) + localNote(held)
		default:
			text = sideBySideText(held) + localNote(held)
		}
		_, err = out.WriteString(gap + text)
		held, gap = held[:0], "\n"
		return err
	}, out.Flush}
}

// appendNeighbourRows appends a TSV row for each neighbour. It must be fast, because --all writes millions of rows.
// Neighbours often have the same score, so a score is formatted only if it differs from the one before.
func appendNeighbourRows(rows []byte, n wordkin.Neighbourhood, withMetric bool) []byte {
	var room [32]byte
	var end []byte
	for i, neighbour := range n.Neighbours {
		if i == 0 || neighbour.Score != n.Neighbours[i-1].Score {
			end = strconv.AppendFloat(append(room[:0], '\t'), float64(neighbour.Score), 'g', -1, 32)
			if withMetric {
				end = append(append(end, '\t'), n.Metric...)
			}
			end = append(end, '\n')
		}
		rows = append(append(append(append(rows, n.Word...), '\t'), neighbour.Word...), end...)
	}
	return rows
}

func shortScore(score float32) string { return strconv.FormatFloat(float64(score), 'g', 3, 32) }

func neighbourText(n wordkin.Neighbourhood) string {
	if len(n.Neighbours) == 0 {
		return fmt.Sprintf("%s has no neighbours by %s\n", n.Word, n.Metric)
	}
	rows := [][]string{{n.Word, string(n.Metric)}}
	for _, neighbour := range n.Neighbours {
		relation := neighbour.Relation
		if relation == wordkin.Neither {
			relation = ""
		}
		rows = append(rows, []string{"  " + neighbour.Word, shortScore(neighbour.Score), string(relation)})
	}
	return align(rows)
}

func metricHeading(n wordkin.Neighbourhood) string {
	if n.Local {
		return string(n.Metric) + "*"
	}
	return string(n.Metric)
}

func scoresText(scores []wordkin.Neighbourhood) string {
	var rows [][]string
	for _, n := range scores {
		rows = append(rows, []string{"  " + metricHeading(n), shortScore(n.Neighbours[0].Score)})
	}
	return scores[0].Word + " : " + scores[0].Neighbours[0].Word + "\n" + align(rows)
}

func sideBySideText(columns []wordkin.Neighbourhood) string {
	marks := map[wordkin.Relation]string{wordkin.SameFamily: " F", wordkin.SameSeries: " S"}
	rows, legend := [][]string{make([]string, len(columns))}, ""
	for column, n := range columns {
		rows[0][column] = metricHeading(n)
		for i, neighbour := range n.Neighbours {
			if i+1 == len(rows) {
				rows = append(rows, make([]string, len(columns)))
			}
			if rows[i+1][column] = neighbour.Word + marks[neighbour.Relation]; neighbour.Relation != "" {
				legend = " (F: family, S: series)"
			}
		}
	}
	return columns[0].Word + legend + "\n" + align(rows)
}

// localNote explains the star that metricHeading gives a metric that was trained only on the entries around the word.
func localNote(results []wordkin.Neighbourhood) string {
	for _, n := range results {
		if n.Local {
			return fmt.Sprintf("* trained on %d entries around %s\n", metric.LocalSize, n.Word)
		}
	}
	return ""
}
