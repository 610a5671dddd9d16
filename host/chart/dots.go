package chart

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Dots shows a few figures for each row, in panels side by side that share one logarithmic scale.
type Dots struct {
	Heading
	Panels []string // the label of each one's axis
	Series []string
	Marks  []string // explain the signs in the labels
	Rows   []DotRow // at least one
}

// A DotRow stands under the heading of its section.
type DotRow struct {
	Section, Label string
	Dots           []Dot // at least one
}

// A Dot is at a positive value.
type Dot struct {
	Panel, Series int
	Value         float64
	Label         string
}

const (
	dotPitch      = 25
	dotLabelWidth = 100
	sectionDepth  = 0.6 // of a heading, in rows
)

var dotShapes = []draw.GlyphDrawer{draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.CircleGlyph{}}

// levels gives each row's height, going down from 0, with room above the first of each section.
func (d Dots) levels() []float64 {
	levels, level := make([]float64, len(d.Rows)), 0.0
	for i := range d.Rows {
		if d.startsSection(i) {
			level -= sectionDepth
		}
		levels[i], level = level-0.6, level-1
	}
	return levels
}

func (d Dots) startsSection(row int) bool {
	return row == 0 || d.Rows[row].Section != d.Rows[row-1].Section
}

func (d Dots) size() (width, height vg.Length) {
	return 640, 112 - dotPitch*vg.Length(slices.Min(d.levels()))
}

func (d Dots) draw(c draw.Canvas, heading Heading) {
	const gap = 14
	var all []Dot
	var values []float64
	for _, row := range d.Rows {
		for _, dot := range row.Dots {
			all, values = append(all, dot), append(values, dot.Value)
		}
	}
	var keys []key
	for i, name := range d.Series {
		if slices.ContainsFunc(all, func(dot Dot) bool { return dot.Series == i }) {
			keys = append(keys, key{name, func(c draw.Canvas, at vg.Point) { drawShape(c, at, i) }})
		}
	}
	c = drawHeading(c, heading, append(keys, markKeys(d.Marks)...))
	tiles := draw.Tiles{Rows: 1, Cols: len(d.Panels), PadLeft: dotLabelWidth, PadX: gap}
	for i, label := range d.Panels {
		p := newPlot(label, "")
		p.HideY()
		p.Y.Min, p.Y.Max = slices.Min(d.levels())-0.5, 0
		fitLog(&p.X, values)
		p.Add(dotPanel{d, i, c.Min.X})
		p.Draw(tiles.At(c, i, 0))
	}
}

func drawShape(c draw.Canvas, at vg.Point, series int) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: colorOf(series), Radius: dotRadius, Shape: dotShapes[series%len(dotShapes)]}, at)
}

// A dotPanel is one panel. The first also writes the rows' labels, from margin on.
type dotPanel struct {
	Dots
	index  int
	margin vg.Length
}

// Plot implements plot.Plotter.
func (d dotPanel) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = shade, nil
	grid.Vertical.Width = 1
	grid.Plot(c, p)
	for i, level := range d.levels() {
		row, y := d.Rows[i], toY(level)
		if d.index == 0 {
			c.FillText(textStyle(9, ink), vg.Point{X: d.margin + 10, Y: y - 4.5}, plain(row.Label))
			if d.startsSection(i) {
				c.FillText(textStyle(9, muted), vg.Point{X: d.margin, Y: toY(level+sectionDepth) - 3}, plain(row.Section))
			}
		}
		c.StrokeLine2(draw.LineStyle{Color: faint, Width: 0.75}, c.Min.X, y, c.Max.X, y)
		dots := slices.DeleteFunc(slices.Clone(row.Dots), func(dot Dot) bool { return dot.Panel != d.index })
		slices.SortFunc(dots, func(a, b Dot) int { return cmp.Compare(a.Value, b.Value) })
		for j, left := range spread(dots, toX) {
			drawShape(c, vg.Point{X: toX(dots[j].Value), Y: y}, dots[j].Series)
			c.FillText(textStyle(8, colorOf(dots[j].Series)), vg.Point{X: left, Y: y + dotRadius + 1.5}, plain(dots[j].Label))
		}
	}
}

// spread gives the left ends of labels over sorted dots, pushed apart where they would touch.
func spread(dots []Dot, toX func(float64) vg.Length) []vg.Length {
	const space = 4
	lefts, widths := make([]vg.Length, len(dots)), make([]vg.Length, len(dots))
	for i, dot := range dots {
		widths[i] = textStyle(8, ink).Width(plain(dot.Label))
		lefts[i] = toX(dot.Value) - widths[i]/2
	}
	for range 8 { // each pass halves what overlap a push has passed on to a neighbour
		for i := 1; i < len(dots); i++ {
			push := max(0, lefts[i-1]+widths[i-1]+space-lefts[i]) / 2
			lefts[i-1], lefts[i] = lefts[i-1]-push, lefts[i]+push
		}
	}
	return lefts
}
