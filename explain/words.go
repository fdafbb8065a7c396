package explain

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/pattern"
)

// This file holds the wording that the text and the picture share.

// A fact is a short heading and what is said under it. One without a heading continues the last.
type fact struct{ heading, text string }

// printable quotes a user's text if it could disturb a terminal or a line.
func printable(text string) string {
	if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}

func quantity(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

func joined[T any](items []T, separator string, word func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = word(item)
	}
	return strings.Join(words, separator)
}

func (e *Entry) vertexName(v int) string { return printable(e.VertexNames[v]) }

func (e *Entry) pathName(vertices ...int) string { return printable(e.PathName(vertices...)) }

func (e *Entry) structure() []fact {
	p := e.Pattern
	size := quantity(p.NumVertices(), "vertex", "vertices") + ", "
	if p.Directed() {
		size += quantity(p.NumEdges(), "arc", "arcs")
	} else {
		size += quantity(p.NumEdges(), "edge", "edges")
	}
	key, radius := e.vertexName(p.KeyVertex()), strconv.Itoa(p.Radius())
	if !p.Connected() {
		size += fmt.Sprintf(", %d components", len(p.Components(p.Vertices())))
		key, radius = "none, since no ball holds the pattern", "infinite"
	}
	vertexOrbits := joined(p.VertexOrbits(), " ", func(orbit pattern.Set) string {
		return "{" + joined(slices.Collect(orbit.All()), " ", e.vertexName) + "}"
	})
	edgeOrbits := joined(p.EdgeOrbits(), " ", func(orbit []pattern.Edge) string {
		return "{" + joined(orbit, " ", func(edge pattern.Edge) string { return e.pathName(edge.From, edge.To) }) + "}"
	})
	if edgeOrbits == "" {
		edgeOrbits = "none"
	}
	hereditary := strconv.Itoa(e.Hereditary.Upper)
	if e.Hereditary.Lower < e.Hereditary.Upper {
		hereditary = fmt.Sprintf("between %d and %d (bounds)", e.Hereditary.Lower, e.Hereditary.Upper)
	}
	return []fact{
		{"size", size}, {"key vertex", key}, {"radius", radius},
		{"vertex orbits", vertexOrbits}, {"edge orbits", edgeOrbits},
		{"automorphisms", strconv.FormatUint(p.Automorphisms(), 10)},
		{"treewidth", strconv.Itoa(p.Treewidth())}, {"hereditary treewidth", hereditary},
	}
}

func (r *Report) theoryHeading() string {
	return fmt.Sprintf("Local k-WL that is sure to give the total (%v)", r.Mode)
}

// theory lists the guarantees for an entry's total, and says what they leave out.
func (r *Report) theory(e *Entry) []fact {
	facts := e.guarantees(e.Local)
	if !r.Host.StandIn && !hostTheoremsCover(e.Pattern) {
		facts = append(facts, fact{"in this host", "nothing more is claimed for a pattern with arcs or edge labels"})
	}
	if roots := len(e.Counts[0].Roots); roots == 2 {
		facts = append(facts, fact{"at each edge", "no guarantee, since Local k-WL colours only vertices"})
	} else if roots == 1 && !e.Pattern.Connected() {
		facts = append(facts, fact{"at each vertex", "no guarantee, since the count depends on more than a ball"})
	}
	return append(facts, fact{"without localising", fmt.Sprintf("k=%d, on the whole graph", e.WholeK)})
}

func (e *Entry) guarantees(gs Guarantees) (facts []fact) {
	for i, heading := range [...]string{"in any graph", "in this host"} {
		for _, g := range gs {
			if g.Reason.OfHost() != (i == 1) {
				continue
			}
			text := e.guarantee(g)
			if general := gs.general(); g.Reason.OfHost() && g.K >= general.K && g.R >= general.R {
				text += ", which is no gain"
			}
			facts, heading = append(facts, fact{heading, text}), ""
		}
	}
	return facts
}

func (e *Entry) guarantee(g Guarantee) string {
	var why string
	switch root := e.vertexName(g.Root); g.Reason {
	case Size:
		why = fmt.Sprintf("at most k+2 vertices, all within r of vertex %s (Theorem 6)", root)
	case Quotients:
		why = fmt.Sprintf("hereditary treewidth at most k without vertex %s (Theorem 9)", root)
	case Treewidth:
		why = fmt.Sprintf("treewidth at most k without vertex %s (as Theorem 9)", root)
	case Pieces:
		why = "a polynomial in connected counts (Theorems 6 and 9)"
	case HostDegree:
		why = "the degrees are low enough (Corollary 2)"
	case HostPlanar:
		why = "planar balls (Theorem 4)"
	case HostTreewidth:
		why = "balls of treewidth at most k (Theorem 4)"
	}
	return fmt.Sprintf("k=%d, r=%d: %s", g.K, g.R, why)
}

// roleTheory gives the best guarantee for a vertex role, and the host's if that is better.
func (e *Entry) roleTheory(c Count) []fact {
	if len(c.Local) == 0 {
		return nil
	}
	facts := e.guarantees(slices.Compact(Guarantees{c.Local[0], c.Local.general()}))
	facts[0].heading = "Local k-WL"
	return facts
}

func (r *Report) formulaHeading(e *Entry, c Count) string {
	if len(c.Roots) == 0 {
		return fmt.Sprintf("Formula for the total (%v)", r.Mode)
	}
	unit := [...]string{1: "vertex", 2: "edge"}[len(c.Roots)]
	return fmt.Sprintf("Formula for each %s in the role of %s (%v)", unit, e.pathName(c.Roots...), r.Mode)
}

// equation says how a count follows from its terms or its search.
func (r *Report) equation(c Count) []fact {
	text := "sum of the " + quantity(len(c.Fragments), "term", "terms") + " below"
	if len(c.Fragments) == 1 {
		text = "the term below"
	}
	each := "a coefficient times the homomorphisms of a fragment"
	if len(c.Roots) > 0 {
		each += [...]string{1: " that send 0 to the vertex", 2: " that send 0 and 1 to the edge's ends"}[len(c.Roots)]
	}
	if c.Searched {
		if text = "mappings"; isInduced(r.Mode) {
			text = "induced mappings"
		}
		text += " found by searching for the pattern itself, in " + stepNumbers(c.Steps)
	}
	if c.BothWays {
		text += ", added over both directions of the edge"
	}
	if c.Divisor != 1 {
		text = fmt.Sprintf("(%s) / %d", text, c.Divisor)
	}
	if c.Searched {
		return []fact{{"count", text}}
	}
	return []fact{{"count", text}, {"each term", each}}
}

func stepNumbers(steps []int) string {
	numbers := joined(steps, ", ", func(step int) string { return strconv.Itoa(step + 1) })
	switch len(steps) {
	case 0:
		return "no step"
	case 1:
		return "step " + numbers
	default:
		return "steps " + numbers
	}
}

// shapeName returns a pattern's name, or "" if it has none but its edge list.
func shapeName(p pattern.Pattern) string {
	name := p.Name()
	if canonical, _ := p.Canonical(); name == canonical.String() {
		return ""
	}
	return name
}

func (h *Host) facts() []fact {
	size := quantity(h.Vertices, "vertex", "vertices") + ", " + quantity(h.Edges, "edge", "edges")
	if h.StandIn {
		return []fact{{"stand-in", "No graph was given, so the plan is for a seeded preferential-attachment graph (" +
			size + "), with any labels and direction drawn at random. Your graph may get another plan."}}
	}
	facts := []fact{{"size", quantity(h.Graphs, "graph", "graphs") + ", " + size}, {"largest degree", strconv.Itoa(h.MaxDegree)}}
	for _, b := range h.Balls {
		text := "less their centres: " + [...]string{Unknown: "planarity unknown", Yes: "all planar", No: "not all planar"}[b.Planar]
		if b.Treewidth == NoBound {
			text += fmt.Sprintf("; no treewidth bound below %d found", NoBound)
		} else {
			text += fmt.Sprintf("; treewidth at most %d (a bound)", b.Treewidth)
		}
		if b.GaveUp {
			text += fmt.Sprintf("; stopped at the work limit of %d steps", h.workLimit())
		}
		facts = append(facts, fact{fmt.Sprintf("balls of radius %d", b.Radius), text})
	}
	return facts
}

const stepsHeading = "Steps (each numbers the vertices of its core afresh)"

func stepHeading(position int, s count.Step) string {
	return fmt.Sprintf("%d. %s, per %s (forecast: %s)", position+1, s.Method, [...]string{"graph", "vertex", "edge"}[s.Roots], roughly(s.Seconds))
}

// stepLines say what a step counts and how, with its core's vertices by number.
func (r *Report) stepLines(s count.Step) []string {
	core := "core " + s.Core.String()
	if s.Weighted {
		core += ", weighted by the counts of smaller pieces"
	}
	lines := []string{core}
	if s.Method == "search" {
		lines = append(lines, r.namesOf(s.Core)...)
	}
	return append(lines, s.Details...)
}

// namesOf gives the user's names for the vertices of a core, if it is a whole pattern of theirs.
func (r *Report) namesOf(core pattern.Pattern) []string {
	form, numbers := core.Canonical()
	for i := range r.Entries {
		e := &r.Entries[i]
		if other, vertices := e.Pattern.Canonical(); other == form {
			pairs := make([]string, len(numbers))
			for at, number := range numbers {
				pairs[number] = fmt.Sprintf("%d=%s", number, e.vertexName(vertices[at]))
			}
			return []string{"in " + printable(e.Name) + ", these are " + strings.Join(pairs, ", ")}
		}
	}
	return nil
}

// summary ends the list of steps.
func (r *Report) summary() (facts []fact) {
	stepless := func(c Count) bool {
		return slices.ContainsFunc(c.Fragments, func(f count.Fragment) bool { return len(f.Steps) == 0 })
	}
	if slices.ContainsFunc(r.Entries, func(e Entry) bool { return slices.ContainsFunc(e.Counts, stepless) }) {
		facts = append(facts, fact{"no step", "such a term comes from degrees, or cancels against part of another"})
	}
	text := roughly(r.Seconds) + " on one thread"
	if r.Host.StandIn {
		text += ", for the stand-in"
	}
	return append(facts, fact{"rough forecast", text + "; it can be far off"})
}

// roughly gives a time to one digit and with its unit, so that it cannot pass for a count.
func roughly(seconds float64) string {
	const day, year = 86400, 365 * 86400
	if seconds < 1e-3 {
		return "under 1 ms"
	}
	for _, unit := range []struct {
		name        string
		size, below float64
	}{{"ms", 1e-3, 0.95}, {"s", 1, 95}, {"min", 60, 95 * 60}, {"h", 3600, 2 * day}, {"days", day, 2 * year}, {"years", year, 100 * year}} {
		if seconds < unit.below {
			place := math.Pow(10, math.Floor(math.Log10(seconds/unit.size)))
			return fmt.Sprintf("about %.0f %s", math.Round(seconds/unit.size/place)*place, unit.name)
		}
	}
	return "over a century"
}
