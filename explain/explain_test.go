package explain

import (
	"encoding/xml"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/pattern"
)

var oracleModes = map[count.Mode]oracle.Mode{
	count.NonInduced: oracle.Copies, count.Induced: oracle.InducedCopies, count.Mappings: oracle.Mappings,
	count.InducedMappings: oracle.InducedMappings, count.Homomorphisms: oracle.Homomorphisms,
}

func subject(text string) Subject {
	return Subject{Parsed: pattern.Numbered(pattern.MustParse(text), text)}
}

func explained(t *testing.T, graphs graph.Collection, mode count.Mode, subjects ...Subject) *Report {
	t.Helper()
	r, err := Explain(t.Context(), graphs, subjects, count.PatternOptions{Mode: mode})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func textOf(t *testing.T, r *Report) string {
	t.Helper()
	var text strings.Builder
	if err := r.WriteText(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

var (
	termLine = regexp.MustCompile(`([+-]\d+) hom\((.*)\)  `)
	divisor  = regexp.MustCompile(`\) / (\d+)`)
)

// evaluate does what a printed formula says, by brute force. The result goes by the images of the roots.
func evaluate(formula string, p, host *oracle.Graph, roots []int) map[[2]int]int {
	prose, sums := strings.Join(strings.Fields(formula), " "), map[[2]int]int{}
	add := func(coefficient int, p *oracle.Graph, mode oracle.Mode, roots []int) {
		oracle.Each(p, host, mode, func(image []int) {
			var at [2]int
			for i, root := range roots {
				at[i] = image[root]
			}
			if sums[at] += coefficient; strings.Contains(prose, "both directions") {
				sums[[2]int{at[1], at[0]}] += coefficient
			}
		})
	}
	if strings.Contains(prose, "induced mappings found") {
		add(1, p, oracle.InducedMappings, roots)
	} else if strings.Contains(prose, "mappings found") {
		add(1, p, oracle.Mappings, roots)
	}
	for _, term := range termLine.FindAllStringSubmatch(formula, -1) {
		coefficient, _ := strconv.Atoi(term[1])
		add(coefficient, bridge.FromPattern(pattern.MustParse(term[2])), oracle.Homomorphisms, []int{0, 1}[:len(roots)])
	}
	if match := divisor.FindStringSubmatch(prose); match != nil {
		by, _ := strconv.Atoi(match[1])
		for at := range sums {
			sums[at] /= by
		}
	}
	return sums
}

func bruteForce(p, host *oracle.Graph, mode oracle.Mode, roots []int) map[[2]int]uint64 {
	counts := map[[2]int]uint64{}
	switch len(roots) {
	case 0:
		counts[[2]int{}] = oracle.Count(p, host, mode)
	case 1:
		for v, n := range oracle.PerVertex(p, host, mode, roots[0]) {
			counts[[2]int{v}] = n
		}
	default:
		for i, n := range oracle.PerEdge(p, host, mode, roots[0], roots[1]) {
			counts[[2]int{host.Edges()[i].From, host.Edges()[i].To}] = n
		}
	}
	return counts
}

func TestPrintedFormulasGiveTheCounts(t *testing.T) {
	rng := oracle.Seeded(1)
	texts := []string{"triangle", "claw", "house", "prism", "cycle:6", "2K2", "wedge+vertex",
		"a:C-b:N b-c c-a", "a:C-[x]-b b-c c-d:C", "feed-forward", "a>b b>a b>c:C", "a>b b>c c>d"}
	var searched, all int
	for mode := count.NonInduced; mode <= count.Homomorphisms; mode++ {
		for _, roles := range []func(pattern.Pattern) []pattern.Orbit{nil, pattern.Pattern.VertexRoles, pattern.Pattern.EdgeRoles} {
			var subjects []Subject
			for _, text := range texts {
				s := subject(text)
				if roles != nil {
					s.Roles = roles(s.Pattern)
				}
				subjects = append(subjects, s)
			}
			r := explained(t, nil, mode, subjects...)
			formulas := strings.Split(textOf(t, r), "\nFormula for ")[1:]
			for _, e := range r.Entries {
				host, p := oracle.Random(rng, 7, 0.6), bridge.FromPattern(e.Pattern)
				if p.Directed() {
					host = oracle.RandomDirected(rng, 7, 0.5)
				}
				host = host.WithRandomLabels(rng, []string{"C", "N"}, []string{"x", "y"})
				for _, c := range e.Counts {
					formula, _, _ := strings.Cut(formulas[0], "\n\n")
					formulas = formulas[1:]
					got := evaluate(formula, p, host, c.Roots)
					for at, want := range bruteForce(p, host, oracleModes[mode], c.Roots) {
						if got[at] != int(want) {
							t.Fatalf("%s at %v of %v: got %d, want %d from %s", e.Name, at, host, got[at], want, formula)
						}
					}
					if all++; c.Searched {
						searched++
						if s := r.Steps[c.Steps[0]]; s.Method != "search" || !s.Core.Isomorphic(e.Pattern) {
							t.Errorf("%s refers to the step %+v", e.Name, s)
						}
					}
				}
			}
		}
	}
	if searched == 0 || searched == all {
		t.Errorf("%d of %d formulas are searches, so one kind went untested", searched, all)
	}
}

// wordsOfPicture returns the text of a report's picture, which must be well-formed and hold only shapes.
func wordsOfPicture(t *testing.T, r *Report) string {
	t.Helper()
	var svg, words strings.Builder
	if err := r.WriteSVG(t.Context(), &svg); err != nil {
		t.Fatal(err)
	}
	for decoder := xml.NewDecoder(strings.NewReader(svg.String())); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return words.String()
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains(strings.Fields("svg title g rect path text"), token.Name.Local) {
				t.Errorf("the picture has an element %q", token.Name.Local)
			}
		case xml.CharData:
			words.Write(token)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	hostile := []string{"</text><script>alert(1)</script>", "\"'&amp;]]><!--%s", "\x00\x1b[2J\xff\ufffe\n"}
	p, err := pattern.Build(pattern.Spec{
		Vertices: 3, Edges: []pattern.Edge{{From: 0, To: 1}, {From: 1, To: 2}, {From: 2, To: 0}},
		VertexLabels: hostile, EdgeLabels: hostile,
	})
	if err != nil {
		t.Fatal(err)
	}
	parsed := pattern.Parsed{Pattern: p, Name: strings.Join(hostile, ""), VertexNames: hostile}
	r := explained(t, nil, count.Homomorphisms, Subject{parsed, p.VertexRoles()})
	if words := wordsOfPicture(t, r); !strings.Contains(words, hostile[0]) || !strings.Contains(words, hostile[1]) {
		t.Errorf("a label is lost in %s", words)
	}
	if text := textOf(t, r); strings.ContainsAny(text, "\x00\x1b") || !utf8.ValidString(text) {
		t.Errorf("control characters reach the terminal in %q", text)
	}
}

func TestThePictureCutsLongFormulas(t *testing.T) {
	r := explained(t, nil, count.Induced, subject("5K1"))
	terms := len(r.Entries[0].Counts[0].Fragments)
	if want := strconv.Itoa(terms-mostTerms) + " more terms are left out"; !strings.Contains(wordsOfPicture(t, r), want) {
		t.Errorf("the picture does not say %q", want)
	}
	if got := len(termLine.FindAllString(textOf(t, r), -1)); got != terms {
		t.Errorf("the text has %d of %d terms", got, terms)
	}
}

func TestBadSubjectsAreRefused(t *testing.T) {
	paw := subject("paw")
	for name, subjects := range map[string][]Subject{
		"none":         nil,
		"no vertices":  {{}},
		"no names":     {{Parsed: pattern.Parsed{Pattern: paw.Pattern}}},
		"foreign role": {{paw.Parsed, pattern.MustParse("claw").VertexRoles()}},
		"absent root":  {{paw.Parsed, []pattern.Orbit{{Pattern: paw.Pattern, Roots: []int{9}}}}},
		"mixed roles":  {subject("feed-forward"), {paw.Parsed, paw.Pattern.VertexRoles()}},
	} {
		if _, err := Explain(t.Context(), nil, subjects, count.PatternOptions{}); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestForecastsAreRound(t *testing.T) {
	for seconds, want := range map[float64]string{
		0: "under 1 ms", 0.0347: "about 30 ms", 0.97: "about 1 s", 777: "about 10 min", 4e5: "about 5 days", math.Inf(1): "over a century",
	} {
		if got := roughly(seconds); got != want {
			t.Errorf("%g seconds: got %q, want %q", seconds, got, want)
		}
	}
}
