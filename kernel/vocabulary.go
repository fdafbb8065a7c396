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
	if err := f.define(ctx); err != nil {
		return err
	}
	var head line
	head.add(vocabularyHeader...).end()
	head.add("setting", "version", "", "", strconv.Itoa(VocabularyVersion)).end()
	head.add("setting", "kernel", "", "", f.source.String()).end()
	head.add("setting", "direction", "", "", string(DirectionOf(f.source.graphs))).end()
	head.add("setting", "columns", "", "", strconv.Itoa(f.columns)).end()
	_, err := out.Write(head.text)
	lines := table.Lines{Threads: f.source.Threads}
	write := func(from, to int, format func(l *line, item int)) error {
		const run = 256
		return lines.Each(ctx, (to-from+run-1)/run, func(dst []byte, i int) []byte {
			l := line{text: dst}
			for item := from + i*run; item < min(to, from+(i+1)*run); item++ {
				format(&l, item)
				l.end()
			}
			return l.text
		}, func(_ int, text []byte) error {
			_, err := out.Write(text)
			return err
		})
	}
	for round := 0; round < len(f.definitions) && err == nil; round++ {
		if err = write(0, len(f.definitions[round]), func(l *line, color int) { f.colorLine(l, round, uint32(color)) }); err == nil {
			err = write(f.roundStart[round], f.roundStart[round+1], f.columnLine)
		}
	}
	return err
}

// A line builds rows of the vocabulary.
type line struct {
	text, scratch []byte
	cells         int
}

// cell adds text that was built in the scratch space.
func (l *line) cell(text []byte) *line {
	l.text, l.scratch, l.cells = append(table.AppendTSV(l.text, text), '\t'), text[:0], l.cells+1
	return l
}

func (l *line) add(cells ...string) *line {
	for _, text := range cells {
		l.cell(append(l.scratch, text...))
	}
	return l
}

func (l *line) number(x int) *line { return l.cell(strconv.AppendInt(l.scratch, int64(x), 10)) }

func (l *line) end() {
	for l.cells < len(vocabularyHeader) {
		l.add("")
	}
	l.text[len(l.text)-1], l.cells = '\n', 0
}

// colorID returns what appends the names of a round's colours within a vocabulary, as "r2c15".
func colorID(round int) func(dst []byte, color uint32) []byte {
	return func(dst []byte, color uint32) []byte {
		dst = strconv.AppendInt(append(dst, 'r'), int64(round), 10)
		return strconv.AppendInt(append(dst, 'c'), int64(color)+1, 10)
	}
}

func (f *FeatureSet) colorLine(l *line, round int, color uint32) {
	d := &f.definitions[round][color]
	l.add("color")
	l.cell(colorID(round)(l.scratch, color)).number(round)
	l.cell(f.source.palettes[round].names[color].Append(l.scratch))
	switch earlier := colorID(round - 1); {
	case round == 0:
		l.add("label " + d.root)
	case f.byMethod(round):
		l.cell(fmt.Append(earlier(l.scratch, d.parent), " under ", f.source.Coloring))
	default:
		l.cell(appendBranches(earlier(l.scratch, d.parent), d.branches, earlier))
	}
	g := f.source.graphs[d.graph]
	l.add(d.wholeTree(), cmp.Or(g.Name(), strconv.Itoa(int(d.graph)+1)))
	l.cell(g.AppendID(l.scratch, int(d.vertex)))
}

func (f *FeatureSet) columnLine(l *line, column int) {
	round, feature := f.feature(column)
	l.add("column").number(column + 1).number(round)
	l.cell(f.Key(column).Append(l.scratch))
	if l.cell(feature.appendTo(l.scratch, colorID(round))); len(feature.Colors) == 1 {
		l.add(f.definitions[round][feature.Colors[0]].wholeTree())
	}
}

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
	source map[uint32]int
}

// Project expresses the features in a vocabulary's columns. Normalised rows keep the scale that
// they had with all their features, so their products with the vocabulary's own rows are [Against].
func (f *FeatureSet) Project(v *Vocabulary) (*Projection, error) {
	if err := cmp.Or(v.Check(f.source.Options), v.CheckDirection(f.source.graphs)); err != nil {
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
