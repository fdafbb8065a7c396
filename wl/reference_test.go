package wl_test

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/internal/reference"
	"github.com/leman-graph/leman/wl"
)

func readReference(t testing.TB, name string) graph.Collection {
	t.Helper()
	return must(graphio.ReadFiles(context.Background(), []string{reference.Path(t, "data/wl/"+name)}, graphio.Options{})).Graphs
}

func optionsOf(flags string) (options wl.Options) {
	words := strings.Fields(flags)
	for i, word := range words {
		switch word {
		case "--method":
			options.Method = wl.Method(words[i+1])
		case "-k":
			options.K = must(strconv.Atoi(words[i+1]))
		case "-r":
			options.Radius = must(strconv.Atoi(words[i+1]))
		case "--sweep":
			options.Sweep = true
		}
	}
	return options
}

func consecutive(graphs graph.Collection) (pairs []wl.Pair) {
	for a := 0; a < len(graphs); a += 2 {
		pairs = append(pairs, wl.Pair{A: a, B: a + 1})
	}
	return pairs
}

func tally(results []wl.Result, verdict wl.Verdict) int {
	return len(slices.DeleteFunc(slices.Clone(results), func(r wl.Result) bool { return r.Verdict != verdict }))
}

func TestReferenceBREC(t *testing.T) {
	graphs, categories := readReference(t, "brec.g6"), reference.Rows(t, "data/wl/brec_categories.tsv")
	for _, row := range reference.Rows(t, "expected/brec.tsv") {
		t.Run(row["flags"], func(t *testing.T) {
			t.Parallel()
			results := must(wl.Test(t.Context(), graphs, consecutive(graphs), optionsOf(row["flags"])))
			for _, c := range categories {
				some := results[must(strconv.Atoi(c["first_pair"])):must(strconv.Atoi(c["end_pair_exclusive"]))]
				heading := c["category"] + "(" + strconv.Itoa(len(some)) + ")"
				if got := tally(some, wl.Different); strconv.Itoa(got) != row[heading] {
					t.Errorf("%s: got %d, want %s", heading, got, row[heading])
				}
			}
		})
	}
}

func TestReferenceClasses(t *testing.T) {
	for _, row := range reference.Rows(t, "expected/wl-classes.tsv") {
		t.Run(row["file"]+" "+row["flags"], func(t *testing.T) {
			t.Parallel()
			hashes := must(wl.Hashes(t.Context(), readReference(t, row["file"]), optionsOf(row["flags"])))
			if got := oracle.Classes(classesOf(hashes)); strconv.Itoa(got) != row["classes"] {
				t.Errorf("got %d classes, want %s", got, row["classes"])
			}
		})
	}
}

func TestReferenceWitnesses(t *testing.T) {
	t.Parallel()
	graphs := readReference(t, "brec.g6")
	checkWitness(t, graphs[2*281:], layer(1, 999), local(1, 999))
	checkWitness(t, graphs[2*296:], layer(2, 6), local(2, 6))
	checkWitness(t, graphs[2*296:], layer(2, 6), sweeping(2, 6))
	results := must(wl.Test(t.Context(), graphs, consecutive(graphs), wl.Options{Method: wl.Local, K: 2, Global: true}))
	if got := tally(results, wl.Different); got != 357 {
		t.Errorf("Local 2-WL with the whole graph separates %d pairs, want 357", got)
	}
}

func TestReferenceComparison(t *testing.T) {
	t.Parallel()
	graphs, rng := readReference(t, "brec.g6"), oracle.Seeded(1)
	if got := tally(must(wl.Compare(t.Context(), graphs, consecutive(graphs), wl.Options{})), wl.Different); got != 400 {
		t.Errorf("%d of 400 pairs are different", got)
	}
	var copies graph.Collection
	for _, g := range graphs {
		shuffled, _ := bridge.FromGraph(g).Shuffled(rng)
		copies = append(copies, g, bridge.Graph(shuffled))
	}
	if got := tally(must(wl.Compare(t.Context(), copies, consecutive(copies), wl.Options{})), wl.Isomorphic); got != 800 {
		t.Errorf("%d of 800 graphs are isomorphic to their copies", got)
	}
}
