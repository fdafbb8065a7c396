package kernel

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/leman-graph/leman/internal/refine"
	"github.com/leman-graph/leman/wl"
)

// A definition says how a colour arose.
type definition struct {
	// graph and vertex are the first that have the colour.
	graph, vertex int
	// parent is the vertex's colour in the round before, and branches its neighbours' then.
	parent   uint32
	branches []branch
	// root is the vertex's label, with the name of its class if a method other than 1-WL gave one.
	root string
	// tree is the unfolded subtree. If cut, that would be too long, and it is an earlier round's.
	tree string
	cut  bool
}

// A branch is the neighbours that have one colour and one kind of link.
type branch struct {
	link  string
	color uint32
	count int
}

// maxTree bounds the length of an unfolded subtree, which would grow exponentially with the rounds.
const maxTree = 200

// Describe spells out a column's feature, as "vertex: C(2*C O)" for a carbon between two carbons
// and an oxygen. A colour appears as its subtree. One that is too long is cut to the depth that
// fits, and ends in "..." and the start of the colour's name. The text is for people: see
// [FeatureSet.Key] for programs, and [FeatureSet.WriteVocabulary] for whole definitions.
func (f *FeatureSet) Describe(column int) string {
	f.defineOnce.Do(f.define)
	round, feature := f.feature(column)
	return feature.spelled(func(color uint32) string { return f.subtree(round, color) })
}

func (f Feature) spelled(name func(color uint32) string) string {
	text, separator := f.Text, ": "
	for _, color := range f.Colors {
		text, separator = text+separator+name(color), ", "
	}
	return text
}

func (f *FeatureSet) subtree(round int, color uint32) string {
	d := &f.definitions[round][color]
	if d.cut {
		return d.tree + "..." + f.shortName(round, color)
	}
	return d.tree
}

func (f *FeatureSet) shortName(round int, color uint32) string {
	return "#" + f.source.palettes[round].names[color].String()[:8]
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
	o := f.source.Coloring
	return round == 1 && (cmp.Or(o.Method, wl.WL) != wl.WL || o.K > 1)
}

func (f *FeatureSet) define() {
	c := f.source
	for _, p := range c.palettes {
		f.definitions = append(f.definitions, make([]definition, len(p.names)))
	}
	var g refine.Graph
	for i := range c.graphs {
		g.Load(c.graphs[i], !c.Coloring.IgnoreLabels)
		for round := range c.palettes {
			for v, color := range c.colored(round, i).colors {
				if d := &f.definitions[round][color]; d.tree == "" {
					d.graph, d.vertex = i, v
					f.defineColor(d, &g, round, color)
				}
			}
		}
	}
}

func (f *FeatureSet) defineColor(d *definition, g *refine.Graph, round int, color uint32) {
	if round == 0 {
		d.root = spellLabel(g.VertexLabels[g.Label[d.vertex]])
		d.tree = d.root
		return
	}
	before, earlier := f.source.colored(round-1, d.graph).colors, f.definitions[round-1]
	d.parent = before[d.vertex]
	parent := &earlier[d.parent]
	if d.root = parent.root; f.byMethod(round) {
		d.root += f.shortName(round, color)
		d.tree = d.root
		return
	}
	d.branches = f.branches(g, uint32(d.vertex), before)
	d.cut = parent.cut || slices.ContainsFunc(d.branches, func(b branch) bool { return earlier[b.color].cut })
	if !d.cut {
		d.tree = d.root + spellBranches(d.branches, func(color uint32) string { return earlier[color].tree })
	}
	if d.cut = d.cut || len(d.tree) > maxTree; d.cut {
		d.tree = parent.tree
	}
}

func (f *FeatureSet) branches(g *refine.Graph, v uint32, colors []uint32) []branch {
	all := make([]branch, 0, len(g.Links(v)))
	for i, far := range g.Links(v) {
		kind := g.KindOf(g.Start[v] + uint32(i))
		link := []string{refine.Undirected: "", refine.Outward: ">", refine.Inward: "<"}[kind%refine.Ways]
		if label := g.EdgeLabels[kind/refine.Ways]; f.source.UseEdgeLabels && label != "" {
			link += "[" + spellLabel(label) + "]"
		}
		all = append(all, branch{link, colors[far], 1})
	}
	slices.SortFunc(all, func(a, b branch) int { return cmp.Or(strings.Compare(a.link, b.link), cmp.Compare(a.color, b.color)) })
	merged := all[:0]
	for _, b := range all {
		if last := len(merged) - 1; last >= 0 && merged[last].link == b.link && merged[last].color == b.color {
			merged[last].count++
		} else {
			merged = append(merged, b)
		}
	}
	return merged
}

func spellBranches(branches []branch, name func(color uint32) string) string {
	text := []byte{'('}
	for i, b := range branches {
		if i > 0 {
			text = append(text, ' ')
		}
		if b.count > 1 {
			text = append(strconv.AppendInt(text, int64(b.count), 10), '*')
		}
		text = append(append(text, b.link...), name(b.color)...)
	}
	return string(append(text, ')'))
}
