package main

import (
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/leman-graph/leman/internal/draw"
)

// charted are the jobs of the README's chart.
var charted = []string{"triangles", "census4", "census5-scope", "cliques5", "orbits15", "orbits73", "orbits68", "cycle6", "directed", "hashes", "wl2", "unique", "subtree", "evaluate"}

// writeChart draws each charted job's typical ratio as a bar, and its worst as a mark, on a logarithmic scale.
func writeChart(w io.Writer, comparisons []comparison) error {
	const (
		title                                      = "How many times faster leman is than the fastest peer"
		margin, rivalsLeft, barsLeft, width        = 16, 265, 480, 900
		top, rowHeight, barHeight, decade, decades = 84, 22, 14, 115, 3
		blue                                       = "#2f6fb3"
	)
	comparisons = slices.DeleteFunc(slices.Clone(comparisons), func(c comparison) bool {
		typical, _ := c.ratios()
		return len(typical) == 0 || !slices.Contains(charted, c.id)
	})
	x := func(ratio float64) float64 { return barsLeft + decade*math.Log10(ratio) }
	plain, faint := draw.Font{Size: 12}, draw.Font{Size: 12, Colour: draw.Faint}
	bottom := float64(top + rowHeight*len(comparisons) - rowHeight/2)

	var canvas draw.Canvas
	canvas.Text(complex(margin, 22), draw.Font{Size: 15, Bold: true}, title)
	canvas.Text(complex(margin, 46), faint, "One thread, from file to result. Bars: public data or the one input. Dots: the worst graph, roads included.")
	for power := range decades + 1 {
		at := math.Pow10(power)
		canvas.Polyline([]draw.Point{complex(x(at), top-rowHeight/2), complex(x(at), bottom)}, draw.Line)
		canvas.Centred(complex(x(at), bottom+12), faint, strconv.Itoa(int(at))+"×")
	}
	for i, c := range comparisons {
		typical, all := c.ratios()
		y, mean := float64(top+rowHeight*i), geometricMean(typical)
		canvas.Text(complex(margin, y), plain, c.title)
		canvas.Text(complex(rivalsLeft, y), faint, c.rivals())
		from, to := min(x(1), x(mean.value)), max(x(1), x(mean.value))
		canvas.Box(complex(from, y-barHeight/2), complex(to-from, barHeight), 2, blue, "none")
		canvas.Text(complex(to+8, y), plain, mean.String())
		if len(all) > 1 {
			canvas.Box(complex(x(least(all).value)-4, y-4), complex(8, 8), 4, draw.Paper, draw.Ink)
		}
	}
	return canvas.WriteSVG(w, complex(width, bottom+30), title)
}
