package graphio

import (
	"slices"
	"strings"
)

// attributes holds, of the vertex or the edge being parsed, the values that the options ask
// for. A parser sets all that the file has, and the rest are forgotten.
type attributes struct {
	kind string // "vertex" or "edge"
	// values, defaults and found are parallel to wanted. The name "" stands for the usual names of a weight.
	wanted           []string
	values, defaults [][]byte
	found            []bool
	required         int // the first of wanted are the user's choices, and the others a format's

	label  int // in wanted, or -1
	labels dictionary
	items  int      // the vertices or edges so far
	others []string // some of the names that the file has, for messages
}

type vertexAttributes struct {
	attributes
	name int // in wanted, or -1
}

// The attributes under which a format offers the one text that it gives an item, and the one number
// that it gives an edge.
var labelName, weightName = []byte("label"), []byte("weight")

// ownID is the value of --vertex-id that asks for the ids or numbers which edges refer to.
const ownID = "id"

func newVertexAttributes(o Options) vertexAttributes {
	a := vertexAttributes{attributes: attributes{kind: "vertex", label: -1}, name: -1}
	if o.VertexLabel != "" && o.Labels == "" {
		a.label = a.want(o.VertexLabel)
	}
	if o.VertexID != "" && o.VertexID != ownID {
		a.name = a.want(o.VertexID)
	}
	a.required = len(a.wanted)
	return a
}

// nameBy makes an attribute name the vertices, unless the user chose.
func (in *input) nameBy(attribute string) {
	if in.options.VertexID == "" {
		in.vertex.name = in.vertex.want(attribute)
	}
}

// labelBy makes an attribute the label, unless the user chose one.
func (a *attributes) labelBy(attribute string) {
	if a.label < 0 {
		a.label = a.want(attribute)
	}
}

func (a *attributes) want(name string) int {
	if !slices.Contains(a.wanted, name) {
		a.wanted, a.found = append(a.wanted, name), append(a.found, false)
		a.values, a.defaults = append(a.values, nil), append(a.defaults, nil)
	}
	return slices.Index(a.wanted, name)
}

func (a *attributes) needed() bool { return len(a.wanted) > 0 }

// set copies an attribute's value, if it is wanted.
func (a *attributes) set(name, value []byte) {
	a.mention(name)
	a.setQuietly(name, value)
}

// setQuietly is set for an attribute that is not worth suggesting, such as a vertex's position.
func (a *attributes) setQuietly(name, value []byte) {
	for i, wanted := range a.wanted {
		if wanted == string(name) || wanted == "" && isWeightName(string(name)) {
			a.values[i], a.found[i] = append(a.values[i][:0], value...), true
		}
	}
}

// setDefault gives the value of items that do not set the attribute. It is called between items.
func (a *attributes) setDefault(name, value []byte) {
	a.set(name, value)
	for i, value := range a.values {
		a.defaults[i] = slices.Clone(value)
	}
}

func (a *attributes) mention(name []byte) { a.others = remember(a.others, name) }

const mostRemembered = 12

// remember adds a text to a few different ones, unless they are enough for a message.
func remember(texts []string, text []byte) []string {
	if len(texts) < mostRemembered && !slices.Contains(texts, string(text)) {
		return append(texts, string(text))
	}
	return texts
}

// reset prepares for the next item.
func (a *attributes) reset() {
	for i, value := range a.defaults {
		a.values[i] = append(a.values[i][:0], value...)
	}
}

// isLabel reports whether an attribute was chosen as the label.
func (a *attributes) isLabel(name []byte) bool {
	return a.label >= 0 && a.wanted[a.label] == string(name)
}

// suspend sets the current item aside, so that items within it can be read.
func (a *attributes) suspend() (resume func()) {
	saved := a.values
	a.values = make([][]byte, len(saved))
	a.reset()
	return func() { a.values = saved }
}

func isWeightName(name string) bool {
	return slices.ContainsFunc([]string{"weight", "value", "score", "combined_score"}, func(usual string) bool { return strings.EqualFold(name, usual) })
}

// checkFound refuses a choice that matched nothing in the file, since it is surely misspelt.
func (a *attributes) checkFound() error {
	at := slices.Index(a.found[:a.required], false)
	if at < 0 || a.items == 0 {
		return nil
	}
	remedy := "the file gives them none, so leave out the flag"
	if len(a.others) > 0 {
		remedy = "choose among " + excerpts(a.others)
	}
	if a.wanted[at] == "" {
		return errorAt(0, remedy+" (--weight)", "no edge has a weight")
	}
	return errorAt(0, remedy, "no %s has the attribute %s", a.kind, excerpt(a.wanted[at]))
}

// suggest points out attributes if none of them is a label.
func (a *attributes) suggest(in *input) {
	if len(a.others) > 0 && len(a.labels.names) == 0 {
		in.notice(0, "no %s attribute counts as a label; --%s-label chooses among %s", a.kind, a.kind, excerpts(a.others))
	}
}
