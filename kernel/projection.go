package kernel

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/csv"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/wl"
)

// A Vocabulary is the columns of an earlier [FeatureSet], in which to express other graphs.
type Vocabulary struct {
	kernel    string
	direction Direction
	columns   map[wl.Color]uint32
}

const writeAgain = "copy it again, or write it again with 'leman features'"

// ReadVocabulary reads what [FeatureSet.WriteVocabulary] wrote. A file of another version, or
// one that has lost columns, is an error.
func ReadVocabulary(ctx context.Context, in io.Reader) (*Vocabulary, error) {
	reader := csv.NewReader(in)
	reader.Comma, reader.ReuseRecord = '\t', true
	setting := func(name string) string {
		if record, err := reader.Read(); err == nil && record[0] == "setting" && record[1] == name {
			return record[4]
		}
		return ""
	}
	if header, err := reader.Read(); err != nil || !slices.Equal(header, vocabularyHeader) {
		return nil, errors.New("this is not a vocabulary from leman features")
	}
	if version := setting("version"); version != strconv.Itoa(VocabularyVersion) {
		return nil, fmt.Errorf("the vocabulary has version %q, and this leman reads version %d; write it again", version, VocabularyVersion)
	}
	v := &Vocabulary{kernel: setting("kernel"), direction: Direction(setting("direction")), columns: map[wl.Color]uint32{}}
	columns, err := strconv.Atoi(setting("columns"))
	if err != nil || v.kernel == "" || !v.direction.Valid() {
		return nil, errors.New("the vocabulary's settings are damaged; " + writeAgain)
	}
	var malformed *csv.ParseError
	for ctx.Err() == nil {
		record, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF) && len(v.columns) == columns:
			return v, nil
		case errors.Is(err, io.EOF):
			return nil, fmt.Errorf("the vocabulary has %d of its %d columns, so it was cut short or edited; %s", len(v.columns), columns, writeAgain)
		case errors.As(err, &malformed):
			return nil, fmt.Errorf("line %d is not a whole row, so the vocabulary was cut short or edited; %s", malformed.StartLine, writeAgain)
		case err != nil:
			return nil, err
		case record[0] != "color" && !v.add(record):
			line, _ := reader.FieldPos(0)
			return nil, fmt.Errorf("line %d: expected column %d, with a key of its own; %s", line, len(v.columns)+1, writeAgain)
		}
	}
	return nil, ctx.Err()
}

func (v *Vocabulary) add(record []string) (ok bool) {
	raw, err := hex.DecodeString(record[3])
	if err != nil || len(raw) != 16 || record[0] != "column" || record[1] != strconv.Itoa(len(v.columns)+1) {
		return false
	}
	k := wl.Color{High: binary.BigEndian.Uint64(raw), Low: binary.BigEndian.Uint64(raw[8:])}
	next := len(v.columns)
	v.columns[k] = uint32(next)
	return len(v.columns) > next // or else the key is repeated
}

// Check returns an error unless the options choose the vocabulary's kernel.
func (v *Vocabulary) Check(options Options) error {
	if given := options.String(); given != v.kernel {
		return fmt.Errorf("the vocabulary is for the kernel %q, not %q", v.kernel, given)
	}
	return nil
}

// CheckDirection returns an error if a graph has arcs and the vocabulary's graphs had none, or the reverse.
func (v *Vocabulary) CheckDirection(graphs graph.Collection) error {
	for i, g := range graphs {
		if !v.direction.Admits(g) {
			return fmt.Errorf("the vocabulary is for %s graphs, and graph %d is %s", v.direction, i+1, DirectionOf(graphs[i:i+1]))
		}
	}
	return nil
}

// A Projection is a [FeatureSet] in the columns of a [Vocabulary].
type Projection struct {
	Sparse
	// Unknown is the number of features that were left out because the vocabulary lacks them.
	Unknown int

	from   *FeatureSet
	source []uint32 // by column: that of from plus one, or zero
}

// Project expresses the features in a vocabulary's columns. Normalised rows keep the scale that
// they had with all their features, so their products with the vocabulary's own rows are [Against].
func (f *FeatureSet) Project(v *Vocabulary) (*Projection, error) {
	if err := cmp.Or(v.Check(f.source.Options), v.CheckDirection(f.source.graphs)); err != nil {
		return nil, err
	}
	p := &Projection{Sparse: Sparse{columns: len(v.columns), start: []int{0}}, from: f, source: make([]uint32, len(v.columns))}
	place := make([]uint32, f.columns) // a column of the vocabulary plus one, or zero
	for column := range place {
		if to, known := v.columns[f.Key(column)]; known {
			place[column], p.source[to] = to+1, uint32(column)+1
		} else {
			p.Unknown++
		}
	}
	var order []uint64
	for row := range f.Rows() {
		columns, values := f.Row(row)
		order = order[:0]
		for i, column := range columns {
			if place[column] != 0 {
				order = append(order, uint64(place[column]-1)<<32|uint64(i))
			}
		}
		slices.Sort(order)
		for _, item := range order {
			p.column, p.value = append(p.column, uint32(item>>32)), append(p.value, values[uint32(item)])
		}
		p.start = append(p.start, len(p.column))
	}
	return p, nil
}

// Describe is [FeatureSet.Describe] for a column that some row has, and otherwise empty.
func (p *Projection) Describe(column int) string {
	if column >= 0 && column < len(p.source) && p.source[column] != 0 {
		return p.from.Describe(int(p.source[column]) - 1)
	}
	return ""
}
