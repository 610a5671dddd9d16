// Package chart draws pqbench's plots with gonum/plot, as SVG or PDF.
package chart

import (
	"bytes"
	"image/color"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/pqbench/pqbench/host/table"
)

// A Chart is a Scatter, Bars or Dots.
type Chart interface {
	Titles() Heading
	size() (width, height vg.Length)
	draw(draw.Canvas, Heading)
}

// A Heading says what a chart shows, and how its figures were got.
type Heading struct{ Title, Subtitle string }

// Titles gives the heading of the chart that it is part of.
func (h Heading) Titles() Heading { return h }

// SVG writes the chart as an svg element.
func SVG(w io.Writer, c Chart) error { return writeSVG(w, c, c.Titles()) }

// UntitledSVG is SVG for a page that shows the heading itself.
func UntitledSVG(w io.Writer, c Chart) error { return writeSVG(w, c, Heading{}) }

func writeSVG(w io.Writer, c Chart, heading Heading) error {
	canvas := vgsvg.New(c.size())
	c.draw(draw.New(canvas), heading)
	var file bytes.Buffer
	if _, err := canvas.WriteTo(&file); err != nil {
		return err
	}
	_, element, _ := strings.Cut(file.String(), "<svg")
	// The text was laid out in Liberation Sans, which has the widths of these.
	_, err := strings.NewReplacer(
		"font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal",
		"font-family:Liberation Sans,Arial,Helvetica,sans-serif",
	).WriteString(w, "<svg"+element)
	return err
}

// PDF writes the chart as a page of its own size, with its font embedded.
func PDF(w io.Writer, c Chart) error {
	canvas := vgpdf.New(c.size())
	c.draw(draw.New(pdfCanvas{canvas}), c.Titles())
	_, err := canvas.WriteTo(w)
	return err
}

// pdfCanvas turns text into Windows-1252, which vgpdf takes its bytes for.
type pdfCanvas struct{ *vgpdf.Canvas }

func (c pdfCanvas) FillString(face font.Face, at vg.Point, s string) {
	s, _ = encoding.ReplaceUnsupported(charmap.Windows1252.NewEncoder()).String(s)
	c.Canvas.FillString(face, at, strings.ReplaceAll(s, "\x1a", "?"))
}

var (
	ink   = color.RGBA{0x1f, 0x29, 0x37, 0xff}
	muted = color.RGBA{0x66, 0x70, 0x80, 0xff}
	shade = color.RGBA{0xf2, 0xf5, 0xf9, 0xff}
	faint = color.RGBA{0xd9, 0xde, 0xe5, 0xff}

	// palette is Okabe and Ito's, whose colours stay apart for colour-blind readers.
	palette = []color.Color{
		color.RGBA{0x00, 0x72, 0xb2, 0xff}, color.RGBA{0xd5, 0x5e, 0x00, 0xff}, color.RGBA{0x00, 0x9e, 0x73, 0xff},
		color.RGBA{0xcc, 0x79, 0xa7, 0xff}, color.RGBA{0xe6, 0x9f, 0x00, 0xff}, color.RGBA{0x56, 0xb4, 0xe9, 0xff},
		color.RGBA{0x55, 0x55, 0x55, 0xff},
	}
)

func colorOf(series int) color.Color { return palette[series%len(palette)] }

func textStyle(size vg.Length, c color.Color) text.Style {
	return text.Style{
		Color: c, Handler: plot.DefaultTextHandler,
		Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
	}
}

// newPlot has the house style.
func newPlot(xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = plain(xLabel), plain(yLabel)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color = textStyle(10, ink).Font, ink
		axis.Tick.Label.Font, axis.Tick.Label.Color = textStyle(9, muted).Font, muted
		axis.Color, axis.Tick.Color = muted, muted
		axis.Padding, axis.Label.Padding, axis.Tick.Length = 0, 4, 4
	}
	return p
}

// A key is one entry of a legend.
type key struct {
	name string
	icon func(c draw.Canvas, centre vg.Point)
}

func markKeys(marks []string) (keys []key) {
	for _, mark := range marks {
		keys = append(keys, key{mark, func(draw.Canvas, vg.Point) {}})
	}
	return keys
}

// drawHeading puts the title and a legend across the top, and gives what is left for the plot.
func drawHeading(c draw.Canvas, heading Heading, keys []key) draw.Canvas {
	const margin, lineHeight, iconWidth = 12, 15, 16
	c.SetColor(color.White)
	c.Fill(c.Path())
	c = draw.Crop(c, margin, -margin, margin/2, -margin)
	at := vg.Point{X: c.Min.X, Y: c.Max.Y - 10}
	if heading.Title != "" {
		c.FillText(textStyle(12, ink), at, plain(heading.Title))
		c.FillText(textStyle(9, muted), at.Sub(vg.Point{Y: lineHeight}), plain(heading.Subtitle))
		at.Y -= 2*lineHeight + 3
	}
	style := textStyle(9, ink)
	for _, k := range keys {
		width := iconWidth + style.Width(plain(k.name)) + margin
		if at.X+width > c.Max.X && at.X > c.Min.X {
			at = vg.Point{X: c.Min.X, Y: at.Y - lineHeight}
		}
		k.icon(c, at.Add(vg.Point{X: 6, Y: 4.5}))
		c.FillText(style, at.Add(vg.Point{X: iconWidth}), plain(k.name))
		at.X += width
	}
	return draw.Crop(c, 0, 0, 0, at.Y-8-c.Max.Y)
}

// plain is text that is one line, and legal in XML.
func plain(s string) string {
	return strings.NewReplacer("\ufffe", "", "\uffff", "").Replace(table.OneLine(s))
}
