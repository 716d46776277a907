package main

import (
	"bytes"
	"encoding/xml"
	"math"
	"slices"
	"testing"

	"wordkin.example/wordkin/internal/study"
)

func TestPlotKeepsNamesAsText(t *testing.T) {
	const name = "<script>&"
	ranks := []float64{1, 10, 100}
	var svg bytes.Buffer
	line := study.Line{Name: name, X: ranks, Y: []float64{0.5, math.NaN(), 0.2}}
	if err := drawPlot(&svg, study.Plot{Ranks: ranks, Lines: []study.Line{line}}); err != nil {
		t.Fatal(err)
	}
	var picture struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(svg.Bytes(), &picture); err != nil || !slices.Contains(picture.Texts, name) {
		t.Errorf("the plot's texts are %q, %v; want %q among them", picture.Texts, err, name)
	}
}
