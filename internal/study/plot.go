package study

// A Plot shows proportions, from 0 to 1, as lines.
type Plot struct {
	Title, XLabel, YLabel string
	// Ranks, if set, makes the x axis logarithmic, with ticks at these values
	// and a symbol on each point. Otherwise it runs from 0 to 1.
	Ranks []float64
	// YMin is the bottom of the y axis.
	YMin  float64
	Lines []Line
}

// A Line is a named series of points. Those whose Y is NaN are left out.
type Line struct {
	Name string
	X, Y []float64
}
