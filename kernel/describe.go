package kernel

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/refine"
)

// A definition says how a colour arose.
type definition struct {
	// graph and vertex are the first that have the colour.
	graph, vertex uint32
	// parent is the vertex's colour in the round before, and branches its neighbours' then.
	parent   uint32
	branches []branch
	// root is the vertex's label, with the name of its class if a method other than 1-WL gave one.
	root string
	// tree is the unfolded subtree. If cut, that would be too long, and it is an earlier round's.
	tree string
	cut  bool
}

func (d *definition) wholeTree() string {
	if d.cut {
		return ""
	}
	return d.tree
}

// A branch is the neighbours that have one colour and one kind of link.
type branch struct {
	link         *string
	color, count uint32
}

// maxTree bounds the length of an unfolded subtree, which would grow exponentially with the rounds.
const maxTree = 200

// Describe spells out a column's feature, as "vertex: C(2*C O)" for a carbon between two carbons
// and an oxygen. A colour appears as its subtree. One that is too long is cut to the depth that
// fits, and ends in "..." and the start of the colour's name. The text is for people: see
// [FeatureSet.Key] for programs, and [FeatureSet.WriteVocabulary] for whole definitions.
func (f *FeatureSet) Describe(column int) string {
	_ = f.define(context.Background()) // it fails only when its context ends
	round, feature := f.feature(column)
	return string(feature.appendTo(nil, func(dst []byte, color uint32) []byte { return f.appendSubtree(dst, round, color) }))
}

func (f Feature) appendTo(dst []byte, name func(dst []byte, color uint32) []byte) []byte {
	dst, separator := append(dst, f.Text...), ": "
	for _, color := range f.Colors {
		dst, separator = name(append(dst, separator...), color), ", "
	}
	return dst
}

func (f *FeatureSet) appendSubtree(dst []byte, round int, color uint32) []byte {
	d := &f.definitions[round][color]
	if dst = append(dst, d.tree...); d.cut {
		return f.appendShortName(append(dst, "..."...), round, color)
	}
	return dst
}

func (f *FeatureSet) appendShortName(dst []byte, round int, color uint32) []byte {
	const digits = 8
	return f.source.palettes[round].names[color].Append(append(dst, '#'))[:len(dst)+1+digits]
}

// spellLabel quotes a label that could be taken for punctuation, and writes a missing one as "_".
func spellLabel(label string) string {
	if label == "" {
		return "_"
	}
	if strings.ContainsFunc(label, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' }) {
		return strconv.Quote(label)
	}
	return label
}

// byMethod reports whether a round's colours come from a method other than a step of 1-WL.
func (f *FeatureSet) byMethod(round int) bool {
	return round == 1 && !f.source.Coloring.IsOneWL()
}

// define fills in the definitions, unless that has been done.
func (f *FeatureSet) define(ctx context.Context) error {
	f.defining.Lock()
	defer f.defining.Unlock()
	c := f.source
	if f.definitions != nil {
		return nil
	}
	err := parallel.Run(ctx, c.Threads, nil, func(job *parallel.Job) {
		definers := make([]definer, job.Threads())
		for round := 0; round < len(c.palettes) && !job.Stopped(); round++ {
			definitions := make([]definition, len(c.palettes[round].names))
			for i := range slices.Backward(c.graphs) {
				for v, color := range slices.Backward(c.colored(round, i).colors) {
					definitions[color].graph, definitions[color].vertex = uint32(i), uint32(v)
				}
			}
			f.definitions = append(f.definitions, definitions)
			job.Each("", len(c.graphs), func(worker, i int) { definers[worker].define(f, round, i) })
		}
	})
	if err != nil {
		f.definitions = nil
	}
	return err
}

// A definer is one thread's scratch space for defining the colours that a graph is first to have.
type definer struct {
	g        refine.Graph
	links    []string // by kind; branches point into it
	branches []branch
	text     []byte
}

func (w *definer) define(f *FeatureSet, round, i int) {
	c := f.source
	w.g.Load(c.graphs[i], !c.Coloring.IgnoreLabels)
	w.links = make([]string, 0, refine.Ways*len(w.g.EdgeLabels))
	for _, label := range w.g.EdgeLabels {
		text := ""
		if c.UseEdgeLabels && label != "" {
			text = "[" + spellLabel(label) + "]"
		}
		ways := [refine.Ways]string{refine.Undirected: text, refine.Outward: ">" + text, refine.Inward: "<" + text}
		w.links = append(w.links, ways[:]...)
	}
	for v, color := range c.colored(round, i).colors {
		if d := &f.definitions[round][color]; int(d.graph) == i && int(d.vertex) == v {
			w.defineColor(f, d, round, color)
		}
	}
}

func (w *definer) defineColor(f *FeatureSet, d *definition, round int, color uint32) {
	if round == 0 {
		d.root = spellLabel(w.g.VertexLabels[w.g.Label[d.vertex]])
		d.tree = d.root
		return
	}
	before, earlier := f.source.colored(round-1, int(d.graph)).colors, f.definitions[round-1]
	d.parent = before[d.vertex]
	parent := &earlier[d.parent]
	if d.root = parent.root; f.byMethod(round) {
		d.root = string(f.appendShortName([]byte(d.root), round, color))
		d.tree = d.root
		return
	}
	d.branches, d.tree = w.branchesOf(d.vertex, before), parent.tree
	if d.cut = parent.cut || slices.ContainsFunc(d.branches, func(b branch) bool { return earlier[b.color].cut }); d.cut {
		return
	}
	w.text = appendBranches(append(w.text[:0], d.root...), d.branches, func(dst []byte, color uint32) []byte {
		return append(dst, earlier[color].tree...)
	})
	if d.cut = len(w.text) > maxTree; !d.cut {
		d.tree = string(w.text)
	}
}

func (w *definer) branchesOf(v uint32, colors []uint32) []branch {
	w.branches = w.branches[:0]
	for i, far := range w.g.Links(v) {
		w.branches = append(w.branches, branch{&w.links[w.g.KindOf(w.g.Start[v]+uint32(i))], colors[far], 1})
	}
	order := func(a, b branch) int { return cmp.Or(strings.Compare(*a.link, *b.link), cmp.Compare(a.color, b.color)) }
	slices.SortFunc(w.branches, order)
	merged := w.branches[:0]
	for _, b := range w.branches {
		if last := len(merged) - 1; last >= 0 && order(merged[last], b) == 0 {
			merged[last].count++
		} else {
			merged = append(merged, b)
		}
	}
	return slices.Clone(merged)
}

func appendBranches(dst []byte, branches []branch, name func(dst []byte, color uint32) []byte) []byte {
	dst = append(dst, '(')
	for i, b := range branches {
		if i > 0 {
			dst = append(dst, ' ')
		}
		if b.count > 1 {
			dst = append(strconv.AppendUint(dst, uint64(b.count), 10), '*')
		}
		dst = name(append(dst, *b.link...), b.color)
	}
	return append(dst, ')')
}
