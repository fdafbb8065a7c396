package count_test

import (
	"context"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/reference"
	"github.com/leman-graph/leman/pattern"
)

func readReference(t testing.TB, name string) graph.Collection {
	t.Helper()
	return must(graphio.ReadFiles(context.Background(), []string{reference.Path(t, name)}, graphio.Options{})).Graphs
}

// eachReferenceGraph runs check on each graph that a table of answers names, with its rows.
func eachReferenceGraph(t *testing.T, table string, check func(t *testing.T, g graph.Collection, rows []map[string]string)) {
	byFile := map[string][]map[string]string{}
	for _, row := range reference.Rows(t, "expected/"+table) {
		byFile[row["file"]] = append(byFile[row["file"]], row)
	}
	for file, rows := range byFile {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			check(t, readReference(t, "data/graphs/"+file), rows)
		})
	}
}

func TestReferenceCensus(t *testing.T) {
	eachReferenceGraph(t, "census.tsv", func(t *testing.T, g graph.Collection, rows []map[string]string) {
		got := must(count.Census(t.Context(), g, count.CensusOptions{Size: 5}))
		for _, row := range rows {
			i := slices.IndexFunc(got.Patterns, pattern.MustParse(row["edges"]).Isomorphic)
			if induced, all := got.Induced(0, i), got.NonInduced(0, i); induced.String() != row["induced"] || all.String() != row["non_induced"] {
				t.Errorf("got %v and %v, want %v", induced, all, row)
			}
		}
	})
}

func TestReferenceOrbitSums(t *testing.T) {
	eachReferenceGraph(t, "orbit-sums.tsv", func(t *testing.T, g graph.Collection, rows []map[string]string) {
		byKind := map[string]*count.Matrix{}
		for _, row := range rows {
			kind := row["kind"]
			if byKind[kind] == nil {
				byKind[kind] = must(count.Orbits(t.Context(), g, count.OrbitOptions{Size: 5, Edges: kind == "edge"}))
			}
			var total, squares, cell big.Int
			for _, x := range column(byKind[kind], must(strconv.Atoi(row["orbit"]))) {
				total.Add(&total, cell.SetUint64(x))
				squares.Add(&squares, cell.Mul(&cell, &cell))
			}
			if total.String() != row["sum"] || row["sum_of_squares"] != "NA" && squares.String() != row["sum_of_squares"] {
				t.Errorf("got %v and %v, want %v", &total, &squares, row)
			}
		}
	})
}

func TestReferencePatterns(t *testing.T) {
	eachReferenceGraph(t, "patterns.tsv", func(t *testing.T, g graph.Collection, rows []map[string]string) {
		for _, row := range rows {
			got := must(count.Total(t.Context(), g, []pattern.Pattern{pattern.MustParse(row["edges"])}, count.PatternOptions{}))
			if got.At(0, 0).String() != row["non_induced"] {
				t.Errorf("got %v, want %v", got.At(0, 0), row)
			}
		}
	})
}

func TestReferenceQueries(t *testing.T) {
	rows := reference.Rows(t, "expected/queries.tsv")
	var patterns []pattern.Pattern
	for _, row := range rows {
		patterns = append(patterns, must(pattern.FromGraph(readReference(t, "data/queries/"+row["query"])[0])))
	}
	got := must(count.Total(t.Context(), readReference(t, "data/graphs/HPRD.graph"), patterns, count.PatternOptions{Mode: count.Mappings}))
	for i, row := range rows {
		if got.At(0, i).String() != row["mappings"] {
			t.Errorf("got %v, want %v", got.At(0, i), row)
		}
	}
}

func TestReferenceTable3(t *testing.T) {
	graphs, rows := readReference(t, "data/wl/counting5000.g6"), reference.Rows(t, "expected/counting5000.tsv")
	headings := strings.Fields("triangle 2star 3star chordal K4 C4 tailed P4")
	var patterns []pattern.Pattern
	for name := range strings.FieldsSeq("triangle 2-star 3-star chordal K4 C4 tailed-triangle P4") {
		patterns = append(patterns, pattern.MustParse(name))
	}
	for prefix, mode := range map[string]count.Mode{"sub_": count.NonInduced, "ind_": count.Induced} {
		got := must(count.Total(t.Context(), graphs, patterns, count.PatternOptions{Mode: mode}))
		for i, row := range rows {
			for j, heading := range headings {
				if got.At(i, j).String() != row[prefix+heading] {
					t.Fatalf("graph %d, %s: got %v, want %v", i+1, prefix+heading, got.At(i, j), row)
				}
			}
		}
	}
}
