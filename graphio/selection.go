package graphio

import (
	"bytes"
	"math"
	"slices"
	"strconv"
)

// edgeAttributes adds to an edge's attributes the options that select by them.
type edgeAttributes struct {
	attributes
	weight int // in wanted, or -1
	// allowed holds, for some of wanted, the values that --where accepts.
	allowed [][]string
	// offered holds for each of those the first few values that the edges have.
	offered [][]string
	// decimalComma tells that a comma cannot be grouping thousands.
	decimalComma bool

	kept, weightless, joined int
}

func newEdgeAttributes(o Options) edgeAttributes {
	e := edgeAttributes{attributes: attributes{kind: "edge", label: -1}, weight: -1}
	for _, condition := range o.Where {
		at := e.want(condition.Column)
		if at == len(e.allowed) {
			e.allowed, e.offered = append(e.allowed, nil), append(e.offered, nil)
		}
		e.allowed[at] = append(e.allowed[at], condition.Value)
	}
	if o.MinWeight != nil {
		e.weight = e.want(o.Weight)
	}
	if o.EdgeLabel != "" {
		e.label = e.want(o.EdgeLabel)
	}
	e.required = len(e.wanted)
	return e
}

func (e *edgeAttributes) selects() bool { return e.weight >= 0 || len(e.allowed) > 0 }

// setWeight is for the formats in which an edge has one number, or none.
func (e *edgeAttributes) setWeight(value []byte) {
	if e.required > 0 && len(value) > 0 {
		e.set(weightName, value)
	}
}

// weigh returns the current edge's weight, or NaN if it has none or --where rejects it.
func (e *edgeAttributes) weigh() (float64, *Error) {
	for i, offered := range e.offered {
		e.offered[i] = remember(offered, e.values[i])
	}
	for i, allowed := range e.allowed {
		if !slices.ContainsFunc(allowed, func(value string) bool { return value == string(e.values[i]) }) {
			return math.NaN(), nil
		}
	}
	if e.weight < 0 {
		return 0, nil
	}
	text := e.values[e.weight]
	if whole, ok := parseCount(text); ok {
		return float64(whole), nil
	}
	if weight, err := strconv.ParseFloat(string(text), 64); err == nil && !math.IsNaN(weight) {
		return weight, nil
	}
	if isMissing(string(text)) {
		e.weightless++
		return math.NaN(), nil
	}
	weight, ok := parseNumber(string(text))
	if !ok {
		return 0, errorAt(0, "correct it, or choose the weights with --weight", "the weight %s is not a number", excerpt(text))
	}
	whole, fraction, _ := bytes.Cut(bytes.TrimLeft(text, "+-"), []byte{','})
	if !e.decimalComma && len(fraction) == 3 && len(whole) > 0 && len(whole) <= 3 && whole[0] != '0' {
		return 0, errorAt(0, "write it with a decimal point, or without the comma", "the comma in the weight %s may mark decimals or thousands", excerpt(text))
	}
	return weight, nil
}

// checkValues refuses a value of --where that the edges have only in another spelling.
func (e *edgeAttributes) checkValues() error {
	for i, offered := range e.offered {
		for _, value := range e.allowed[i] {
			at := slices.IndexFunc(offered, func(other string) bool { return essence(other) == essence(value) })
			if at >= 0 && len(offered) < mostRemembered && !slices.Contains(offered, value) {
				return errorAt(0, "--where compares text, so give "+excerpt(offered[at]), "no edge has %s as its %s", excerpt(value), excerpt(e.wanted[i]))
			}
		}
	}
	return nil
}

func (e *edgeAttributes) noticeSelection(in *input) {
	if e.selects() {
		in.notice(0, "kept %d of the %s listed, and all vertices", e.kept, counted(e.items, "edge"))
	}
	for i := 0; i < len(e.offered) && e.kept == 0 && e.items > 0; i++ {
		in.notice(0, "the values of %s include %s", excerpt(e.wanted[i]), excerpts(e.offered[i]))
	}
	if e.weightless > 0 {
		in.notice(0, "left out %s without a weight", counted(e.weightless, "edge"))
	}
	if e.joined > 0 {
		in.notice(0, "joined with %s the labels of %s listed with several", labelSeparator, counted(e.joined, "edge"))
	}
}
