package chart

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Bars shows how totals divide into parts, one stacked bar under another.
type Bars struct {
	Heading
	XLabel string
	Parts  []string
	Bars   []Bar // at least one
}

// A Bar has a value from 0 up for each part.
type Bar struct {
	Label  string
	Values []float64
	Total  string // written at its end
}

const barPitch = 17

func (b Bars) size() (width, height vg.Length) { return 640, 118 + barPitch*vg.Length(len(b.Bars)) }

func (b Bars) draw(c draw.Canvas, heading Heading) {
	p := newPlot(b.XLabel, "")
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = faint, nil
	p.Add(grid, b)
	var ticks plot.ConstantTicks
	longest := 0.0
	for i, bar := range b.Bars {
		ticks = append(ticks, plot.Tick{Value: -float64(i), Label: plain(bar.Label) + " "})
		total := 0.0
		for _, value := range bar.Values {
			total += value
		}
		longest = max(longest, total)
	}
	p.X.Min, p.X.Max = 0, longest*1.12 // room for the total
	p.Y.Min, p.Y.Max = 0.3-float64(len(b.Bars)), 0.7
	p.Y.Tick.Marker, p.Y.Tick.Length, p.Y.Tick.Label.Color = ticks, 0, ink

	keys := make([]key, len(b.Parts))
	for i, name := range b.Parts {
		keys[i] = key{name, func(c draw.Canvas, at vg.Point) { drawBlock(c, at.X-5, at.X+5, at.Y, colorOf(i)) }}
	}
	p.Draw(drawHeading(c, heading, keys))
}

// Plot implements plot.Plotter.
func (b Bars) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	for i, bar := range b.Bars {
		y, start := toY(-float64(i)), 0.0
		for part, value := range bar.Values {
			if value > 0 {
				drawBlock(c, toX(start), toX(start+value), y, colorOf(part))
				start += value
			}
		}
		c.FillText(textStyle(8, muted), vg.Point{X: toX(start) + 4, Y: y - 4}, plain(bar.Total))
	}
}

func drawBlock(c draw.Canvas, left, right, middle vg.Length, fill color.Color) {
	const half = 5.5
	c.SetColor(fill)
	c.Fill(vg.Rectangle{Min: vg.Point{X: left, Y: middle - half}, Max: vg.Point{X: right, Y: middle + half}}.Path())
}
