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

	"github.com/leman-graph/leman/internal/table"
	"github.com/leman-graph/leman/wl"
)

// VocabularyVersion numbers the layout of a vocabulary and the definition of its keys, which
// rests on that of colours.
const VocabularyVersion = wl.Version

var vocabularyHeader = []string{"kind", "id", "round", "key", "definition", "subtree", "graph", "vertex"}

// WriteVocabulary writes a TSV table that defines every column, numbered from 1. Round by round,
// it defines each colour by those of the round before and each column by its colours, so its
// length does not grow exponentially. docs/kernels.md describes the layout.
func (f *FeatureSet) WriteVocabulary(ctx context.Context, out io.Writer) error {
	f.defineOnce.Do(f.define)
	rows := table.New(out, table.TSV, table.Keys(vocabularyHeader...))
	row := func(cells ...string) error {
		for _, cell := range cells {
			rows.Text(cell)
		}
		for range len(vocabularyHeader) - len(cells) {
			rows.Text("")
		}
		return cmp.Or(rows.EndRow(), ctx.Err())
	}
	err := cmp.Or(
		row("setting", "version", "", "", strconv.Itoa(VocabularyVersion)),
		row("setting", "kernel", "", "", f.source.String()),
		row("setting", "columns", "", "", strconv.Itoa(f.columns)))
	column := 0
	for round, definitions := range f.definitions {
		for color := 0; color < len(definitions) && err == nil; color++ {
			d, name := &definitions[color], f.source.palettes[round].names[color]
			g := f.source.graphs[d.graph]
			err = row("color", colorID(round)(uint32(color)), strconv.Itoa(round), name.String(), f.definitionText(round, d),
				f.subtree(round, uint32(color)), cmp.Or(g.Name(), strconv.Itoa(d.graph+1)), g.ID(d.vertex))
		}
		for ; column < f.columns && f.Round(column) == round && err == nil; column++ {
			_, feature := f.feature(column)
			subtree := ""
			if len(feature.Colors) == 1 {
				subtree = f.subtree(round, feature.Colors[0])
			}
			err = row("column", strconv.Itoa(column+1), strconv.Itoa(round), f.Key(column).String(), feature.spelled(colorID(round)), subtree)
		}
	}
	if err != nil {
		return err
	}
	return rows.Close()
}

// colorID returns what names a round's colours within a vocabulary, as "r2c15".
func colorID(round int) func(color uint32) string {
	return func(color uint32) string { return "r" + strconv.Itoa(round) + "c" + strconv.Itoa(int(color)+1) }
}

func (f *FeatureSet) definitionText(round int, d *definition) string {
	switch {
	case round == 0:
		return "label " + d.root
	case f.byMethod(round):
		return colorID(0)(d.parent) + " under " + f.source.Coloring.String()
	}
	return colorID(round-1)(d.parent) + spellBranches(d.branches, colorID(round-1))
}

// A Vocabulary is the columns of an earlier [FeatureSet], in which to express other graphs.
type Vocabulary struct {
	kernel  string
	columns map[wl.Color]uint32
}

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
	v := &Vocabulary{kernel: setting("kernel"), columns: map[wl.Color]uint32{}}
	columns, err := strconv.Atoi(setting("columns"))
	if err != nil || v.kernel == "" {
		return nil, errors.New("the vocabulary's settings are damaged")
	}
	for ctx.Err() == nil {
		record, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF) && len(v.columns) == columns:
			return v, nil
		case errors.Is(err, io.EOF):
			return nil, fmt.Errorf("the vocabulary has %d of its %d columns; it was cut short or edited", len(v.columns), columns)
		case err != nil:
			return nil, err
		case record[0] != "color" && !v.add(record):
			line, _ := reader.FieldPos(0)
			return nil, fmt.Errorf("line %d: expected column %d, with a key of its own", line, len(v.columns)+1)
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
	if _, repeated := v.columns[k]; repeated {
		return false
	}
	v.columns[k] = uint32(len(v.columns))
	return true
}

// Check returns an error unless the options choose the vocabulary's kernel.
func (v *Vocabulary) Check(options Options) error {
	if given := options.String(); given != v.kernel {
		return fmt.Errorf("the vocabulary is for the kernel %q, not %q", v.kernel, given)
	}
	return nil
}

// A Projection is a [FeatureSet] in the columns of a [Vocabulary].
type Projection struct {
	Sparse
	// Unknown is the number of features that were left out because the vocabulary lacks them.
	Unknown int

	from   *FeatureSet
	source map[uint32]int
}

// Project expresses the features in a vocabulary's columns. Normalised rows keep the scale that
// they had with all their features, so their products with the vocabulary's own rows are [Against].
func (f *FeatureSet) Project(v *Vocabulary) (*Projection, error) {
	if err := v.Check(f.source.Options); err != nil {
		return nil, err
	}
	p := &Projection{Sparse: Sparse{columns: len(v.columns), start: []int{0}}, from: f, source: map[uint32]int{}}
	place := make([]uint32, f.columns) // a column of the vocabulary plus one, or zero
	for column := range place {
		if to, known := v.columns[f.Key(column)]; known {
			place[column], p.source[to] = to+1, column
		}
	}
	p.Unknown = f.columns - len(p.source)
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
	if source, ok := p.source[uint32(column)]; ok {
		return p.from.Describe(source)
	}
	return ""
}
