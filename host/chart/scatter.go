package chart

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/pqbench/pqbench/host/table"
)

// A Scatter shows designs on two logarithmic axes, where lower is better on both.
type Scatter struct {
	Heading
	XLabel, YLabel string
	Marks          []string // explain the signs in the labels
	Outside        string   // explains the hollow points
	Points         []Point  // at least one; the earlier are labelled first
}

// A Point is one design, at a positive X and Y.
type Point struct {
	X, Y    float64
	Label   string
	Series  string // gives its colour
	OnFront bool
	Outside bool // another's design, drawn hollow
}

func (Scatter) size() (width, height vg.Length) { return 640, 400 }

var frontLine = draw.LineStyle{Color: muted, Width: 1, Dashes: []vg.Length{4, 2}}

func (s Scatter) draw(c draw.Canvas, heading Heading) {
	p := newPlot(s.XLabel, s.YLabel)
	p.Add(s)
	var xs, ys []float64
	for _, point := range s.Points {
		xs, ys = append(xs, point.X), append(ys, point.Y)
	}
	fitLog(&p.X, xs)
	fitLog(&p.Y, ys)
	p.Draw(drawHeading(c, heading, s.legend()))
}

func (s Scatter) series() []string {
	var names []string
	for _, p := range s.Points {
		names = append(names, p.Series)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (s Scatter) legend() []key {
	const mostSeries = 16
	var keys []key
	for i, name := range s.series() {
		if i < mostSeries {
			keys = append(keys, key{name, func(c draw.Canvas, at vg.Point) { drawDot(c, at, colorOf(i), false) }})
		}
	}
	if slices.ContainsFunc(s.Points, func(p Point) bool { return p.Outside }) {
		keys = append(keys, key{s.Outside, func(c draw.Canvas, at vg.Point) { drawDot(c, at, muted, true) }})
	}
	keys = append(keys, key{"Pareto front of the measured", func(c draw.Canvas, at vg.Point) {
		c.StrokeLine2(frontLine, at.X-6, at.Y, at.X+6, at.Y)
	}})
	return append(keys, markKeys(s.Marks)...)
}

const dotRadius = 3.6

func drawDot(c draw.Canvas, at vg.Point, fill color.Color, hollow bool) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: fill, Radius: dotRadius, Shape: draw.CircleGlyph{}}, at)
	if hollow {
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: color.White, Radius: dotRadius - 1.3, Shape: draw.CircleGlyph{}}, at)
	}
}

// Plot implements plot.Plotter.
func (s Scatter) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	places := make([]vg.Point, len(s.Points))
	var front []vg.Point
	for i, point := range s.Points {
		places[i] = vg.Point{X: toX(point.X), Y: toY(point.Y)}
		if point.OnFront {
			front = append(front, places[i])
		}
	}
	steps := staircase(front, c.Max)
	c.FillPolygon(shade, append(steps, c.Max))
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = faint, faint
	grid.Plot(c, p)
	c.StrokeLines(frontLine, steps)
	series := s.series()
	for i, point := range slices.Backward(s.Points) {
		n, _ := slices.BinarySearch(series, point.Series)
		drawDot(c, places[i], colorOf(n), point.Outside)
	}
	drawLabels(c, s.Points, places, steps)
}

// staircase bounds all that the front's points beat.
func staircase(front []vg.Point, corner vg.Point) []vg.Point {
	slices.SortFunc(front, func(a, b vg.Point) int { return cmp.Compare(a.X, b.X) })
	var steps []vg.Point
	height := corner.Y
	for _, p := range front {
		steps, height = append(steps, vg.Point{X: p.X, Y: height}, p), p.Y
	}
	return append(steps, vg.Point{X: corner.X, Y: height})
}

// fitLog makes an axis logarithmic, with a margin around the points and ticks at 1, 2 and 5.
func fitLog(axis *plot.Axis, values []float64) {
	least, most := slices.Min(values), slices.Max(values)
	margin := max(1.6, math.Pow(most/least, 0.12))
	axis.Min, axis.Max, axis.Scale = least/margin, most*margin, plot.LogScale{}
	steps := []float64{1, 2, 5}
	if most/least > 1e4 {
		steps = steps[:1]
	}
	var ticks plot.ConstantTicks
	for power := math.Floor(math.Log10(axis.Min)); power <= math.Log10(axis.Max); power++ {
		for _, step := range steps {
			if at := step * math.Pow(10, power); at >= axis.Min && at <= axis.Max {
				ticks = append(ticks, plot.Tick{Value: at, Label: tickLabel(at)})
			}
		}
	}
	axis.Tick.Marker = ticks
}

func tickLabel(x float64) string {
	if x < 1 {
		return strconv.FormatFloat(x, 'g', 1, 64)
	}
	return table.Exact(x).Text
}
