package kernel

import (
	"context"
	"io"
	"strconv"

	"github.com/leman-graph/leman/internal/decimal"
	"github.com/leman-graph/leman/internal/inorder"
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
	write := func(n int, format func(l *line, item int)) error {
		const run = 2048
		return inorder.Write(ctx, out, f.source.Threads, n, run, func(dst []byte, from, to int) []byte {
			l := line{text: dst}
			for item := from; item < to; item++ {
				format(&l, item)
				l.end()
			}
			return l.text
		})
	}
	for round := 0; round < len(f.definitions) && err == nil; round++ {
		if err = write(len(f.definitions[round]), func(l *line, color int) { f.colorLine(l, round, uint32(color)) }); err == nil {
			err = write(len(f.keys[round]), func(l *line, i int) { f.columnLine(l, f.roundStart[round]+i) })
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
func (l *line) cell(text []byte) {
	l.plain(table.AppendTSV(l.text, text))
	l.scratch = text[:0]
}

func (l *line) add(cells ...string) *line {
	for _, text := range cells {
		l.cell(append(l.scratch, text...))
	}
	return l
}

// plain ends a cell that needs no escaping, given the text with that cell appended.
func (l *line) plain(text []byte) *line {
	l.text, l.cells = text, l.cells+1
	l.text = append(l.text, '\t')
	return l
}

func (l *line) number(x int) *line { return l.plain(decimal.Append(l.text, uint64(x))) }

func (l *line) end() {
	for l.cells < len(vocabularyHeader) {
		l.plain(l.text)
	}
	l.text[len(l.text)-1], l.cells = '\n', 0
}

func (f *FeatureSet) colorLine(l *line, round int, color uint32) {
	d := &f.definitions[round][color]
	l.plain(append(l.text, "color"...))
	l.plain(appendColorID(l.text, round, color)).number(round)
	l.plain(f.source.palettes[round].names[color].Append(l.text))
	g := f.source.graphs[d.graph]
	l.add(d.text, d.wholeTree(), f.source.graphs.Name(int(d.graph)))
	l.cell(g.AppendID(l.scratch, int(d.vertex)))
}

func (f *FeatureSet) columnLine(l *line, column int) {
	round, feature := f.feature(column)
	l.plain(append(l.text, "column"...)).number(column + 1).number(round)
	l.plain(f.keyOf(round, feature).Append(l.text))
	l.cell(feature.appendTo(l.scratch, func(dst []byte, color uint32) []byte { return appendColorID(dst, round, color) }))
	if len(feature.Colors) == 1 {
		l.add(f.definitions[round][feature.Colors[0]].wholeTree())
	}
}
