package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	mostLabels  = 40
	labelHeight = 9
)

// drawLabels puts each label on the clearest side of its point, or leaves it out if none is free.
func drawLabels(c draw.Canvas, points []Point, places, front []vg.Point) {
	var taken, lines []vg.Rectangle
	for _, at := range places {
		taken = append(taken, around(at, at, dotRadius))
	}
	for i := 1; i < len(front); i++ {
		lines = append(lines, around(front[i-1], front[i], 0.5))
	}
	for i, point := range points[:min(len(points), mostLabels)] {
		if slices.ContainsFunc(points[:i], func(p Point) bool { return p.X == point.X && p.Y == point.Y && p.Label == point.Label }) {
			continue
		}
		style, label := textStyle(8, ink), plain(point.Label)
		if point.Outside {
			style.Color = muted
		}
		best, leastClutter := vg.Rectangle{}, math.MaxInt
		for _, box := range sides(places[i], style.Width(label)) {
			if !c.Contains(box.Min) || !c.Contains(box.Max) || crossings(box, taken) > 0 {
				continue
			}
			// A label close to another point could be read as that point's.
			if clutter := crossings(box, lines) + crossings(around(box.Min, box.Max, 6), taken); clutter < leastClutter {
				best, leastClutter = box, clutter
			}
		}
		if leastClutter < math.MaxInt {
			c.FillText(style, best.Min, label)
			taken = append(taken, best)
		}
	}
}

// sides lists the places for a label of that width, the most readable first.
func sides(at vg.Point, width vg.Length) []vg.Rectangle {
	const gap, level, below = dotRadius + 2, -labelHeight / 2.0, -labelHeight - 1
	left := -gap - width
	var boxes []vg.Rectangle
	for _, offset := range []vg.Point{
		{X: gap, Y: level}, {X: left, Y: level}, {X: gap, Y: 1}, {X: left, Y: below}, {X: gap, Y: below}, {X: left, Y: 1},
		{X: -width / 2, Y: gap}, {X: -width / 2, Y: -gap - labelHeight},
	} {
		corner := at.Add(offset)
		boxes = append(boxes, vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: width, Y: labelHeight})})
	}
	return boxes
}

// around is the box that holds two points, with a margin.
func around(a, b vg.Point, margin vg.Length) vg.Rectangle {
	return vg.Rectangle{
		Min: vg.Point{X: min(a.X, b.X) - margin, Y: min(a.Y, b.Y) - margin},
		Max: vg.Point{X: max(a.X, b.X) + margin, Y: max(a.Y, b.Y) + margin},
	}
}

func crossings(a vg.Rectangle, others []vg.Rectangle) int {
	n := 0
	for i := range others {
		if b := &others[i]; a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y {
			n++
		}
	}
	return n
}
