package kernel

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/decimal"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/refine"
)

// A definition says how a colour arose.
type definition struct {
	// graph and vertex are the first that have the colour.
	graph, vertex uint32
	// text defines it by the colours of the round before.
	text string
	// tree is the unfolded subtree. If cut, that would be too long, and it is an earlier round's.
	tree string
	// Its first bytes, that many, are the vertex's label, with the name of its class if a method
	// other than 1-WL gave one.
	root uint32
	cut  bool
}

func (d *definition) wholeTree() string {
	if d.cut {
		return ""
	}
	return d.tree
}

// A branch is the neighbours that have one colour and one kind of link, given by its rank.
type branch struct {
	link, color, count uint32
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
		f.definitions = make([][]definition, len(c.palettes))
		job.Each("", len(c.palettes), func(_, round int) {
			definitions := pages.Make[definition](len(c.palettes[round].names))
			for i := range slices.Backward(c.graphs) {
				for v, color := range slices.Backward(c.colored(round, i).colors) {
					definitions[color].graph, definitions[color].vertex = uint32(i), uint32(v)
				}
			}
			f.definitions[round] = definitions
		})
		definers := make([]definer, job.Threads())
		for round := range c.palettes {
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
	links    []string // the ways to spell a link, ascending
	linkOf   []uint32 // by kind: a position in links
	order    []uint64 // a link and a colour
	branches []branch
	text     []byte
}

func (w *definer) define(f *FeatureSet, round, i int) {
	c := f.source
	w.load(c.graphs[i], c.Options)
	for v, color := range c.colored(round, i).colors {
		if d := &f.definitions[round][color]; int(d.graph) == i && int(d.vertex) == v {
			w.defineColor(f, d, round, color)
		}
	}
}

func (w *definer) load(g *graph.Graph, options Options) {
	w.g.Load(g, !options.Coloring.IgnoreLabels)
	var byKind []string
	for _, label := range w.g.EdgeLabels {
		text := ""
		if options.UseEdgeLabels && label != "" {
			text = "[" + spellLabel(label) + "]"
		}
		ways := [refine.Ways]string{refine.Undirected: text, refine.Outward: ">" + text, refine.Inward: "<" + text}
		byKind = append(byKind, ways[:]...)
	}
	w.links, w.linkOf = append(w.links[:0], byKind...), w.linkOf[:0]
	slices.Sort(w.links)
	for _, text := range byKind {
		first, _ := slices.BinarySearch(w.links, text)
		w.linkOf = append(w.linkOf, uint32(first))
	}
}

func (w *definer) defineColor(f *FeatureSet, d *definition, round int, color uint32) {
	if round == 0 {
		d.tree = spellLabel(w.g.VertexLabels[w.g.Label[d.vertex]])
		d.text, d.root = "label "+d.tree, uint32(len(d.tree))
		return
	}
	before, earlier := f.source.colored(round-1, int(d.graph)).colors, f.definitions[round-1]
	id := func(dst []byte, color uint32) []byte { return appendColorID(dst, round-1, color) }
	parent := &earlier[before[d.vertex]]
	if w.text = id(w.text[:0], before[d.vertex]); f.byMethod(round) {
		d.tree = string(f.appendShortName([]byte(parent.tree), round, color))
		d.text, d.root = fmt.Sprint(string(w.text), " under ", f.source.Coloring), uint32(len(d.tree))
		return
	}
	w.findBranches(d.vertex, before)
	w.appendBranches(id)
	d.text, d.tree, d.root = string(w.text), parent.tree, parent.root
	if d.cut = parent.cut || slices.ContainsFunc(w.branches, func(b branch) bool { return earlier[b.color].cut }); d.cut {
		return
	}
	w.text = append(w.text[:0], d.tree[:d.root]...)
	w.appendBranches(func(dst []byte, color uint32) []byte { return append(dst, earlier[color].tree...) })
	if d.cut = len(w.text) > maxTree; !d.cut {
		d.tree = string(w.text)
	}
}

// appendColorID appends a colour's name within a vocabulary, as "r2c15".
func appendColorID(dst []byte, round int, color uint32) []byte {
	return decimal.Append(append(decimal.Append(append(dst, 'r'), uint64(round)), 'c'), uint64(color)+1)
}

func (w *definer) findBranches(v uint32, colors []uint32) {
	w.order, w.branches = w.order[:0], w.branches[:0]
	for i, far := range w.g.Links(v) {
		w.order = append(w.order, uint64(w.linkOf[w.g.KindOf(w.g.Start[v]+uint32(i))])<<32|uint64(colors[far]))
	}
	slices.Sort(w.order)
	for i, item := range w.order {
		if i == 0 || item != w.order[i-1] {
			w.branches = append(w.branches, branch{link: uint32(item >> 32), color: uint32(item)})
		}
		w.branches[len(w.branches)-1].count++
	}
}

// appendBranches adds the branches to the text, in brackets.
func (w *definer) appendBranches(name func(dst []byte, color uint32) []byte) {
	w.text = append(w.text, '(')
	for i, b := range w.branches {
		if i > 0 {
			w.text = append(w.text, ' ')
		}
		if b.count > 1 {
			w.text = append(decimal.Append(w.text, uint64(b.count)), '*')
		}
		w.text = name(append(w.text, w.links[b.link]...), b.color)
	}
	w.text = append(w.text, ')')
}
