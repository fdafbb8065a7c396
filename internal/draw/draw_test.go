package draw

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/pattern"
)

func TestLayoutsAreClear(t *testing.T) {
	patterns := []pattern.Pattern{
		pattern.MustParse("cycle:16"), pattern.MustParse("star:15"),
		pattern.MustParse("0-1-2-3-0 4-5-6-7-4 0-4 1-5 2-6 3-7"),
	}
	for k := 2; k <= 6; k++ {
		patterns = append(patterns, pattern.Connected(k)...)
	}
	rng := oracle.Seeded(1)
	for _, n := range []int{10, 16} {
		p := pattern.MustParse("path:" + strconv.Itoa(n))
		for range 4 * n {
			if ends := rng.Perm(n); isPlanar(p.WithEdge(ends[0], ends[1])) {
				p = p.WithEdge(ends[0], ends[1])
			}
		}
		patterns = append(patterns, p)
	}
	for _, p := range patterns {
		s, points := newShape(p), Layout(p)
		if d := s.judge(points); s.planar && d.crossings > 0 {
			t.Errorf("%v is planar, but has %d crossings", p, d.crossings)
		}
		for _, e := range p.Edges() {
			for v, at := range points {
				if gap := length(fromSegment(at, points[e.From], points[e.To])); v != e.From && v != e.To && gap < 0.2 {
					t.Errorf("in %v, vertex %d is %.2f from the edge %v", p, v, gap, e)
				}
			}
		}
	}
}

func TestLayoutIsRepeatable(t *testing.T) {
	if p := pattern.MustParse("K4+house+vertex"); !slices.Equal(Layout(p), Layout(p)) {
		t.Error("two layouts of one pattern differ")
	}
}

func TestTagsStayApartAndInsideTheFigure(t *testing.T) {
	for _, text := range []string{
		"vertex", "triangle+3K1", "clique:16", "first:carbon-[double]-second:oxygen second-third-first",
		"a-[activates]>b b-[inhibits]>a b>c:漢字漢字漢字",
	} {
		parsed, err := pattern.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		p := parsed[0].Pattern
		f := NewFigure(p, Layout(p), Style{Names: parsed[0].VertexNames, Roots: 1})
		tags := f.vertices
		for _, l := range f.links {
			if l.label.text != "" {
				tags = append(tags, l.label)
			}
		}
		for i, a := range tags {
			if off := a.centre - f.origin - f.Size/2; !(math.Abs(real(off))+real(a.half) < real(f.Size)/2 && math.Abs(imag(off))+imag(a.half) < imag(f.Size)/2) {
				t.Errorf("in %s, %q sticks out", text, a.text)
			}
			for _, b := range tags[:i] {
				if way := a.centre - b.centre; length(way) < a.reach(way)+b.reach(way) {
					t.Errorf("in %s, %q overlaps %q", text, a.text, b.text)
				}
			}
		}
	}
}

func TestShorten(t *testing.T) {
	for text, want := range map[string]string{"abcd": "abcd", "abcde": "abc…", "漢字漢": "漢…"} {
		if got := Shorten(text, 4); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
