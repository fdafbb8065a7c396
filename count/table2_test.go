package count_test

import (
	"slices"
	"testing"

	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/pattern"
)

// rootedSum adds up, over the roots v, the induced copies of a pattern whose labels are
// distances from v: 1, 2, or with far set, "2" for any distance above 1.
func rootedSum(host *oracle.Graph, text string, far bool) (sum uint64) {
	p := bridge.FromPattern(pattern.MustParse(text))
	for root := range host.NumVertices() {
		colored := host.WithRandomLabels(oracle.Seeded(0), []string{"3"}, nil)
		for v := range host.NumVertices() {
			for middle := range host.NumVertices() {
				if far || host.HasEdge(root, middle) && host.HasEdge(middle, v) {
					colored.Labels[v] = "2"
				}
			}
			if host.HasEdge(root, v) {
				colored.Labels[v] = "1"
			}
		}
		colored.Labels[root] = "0"
		sum += oracle.Count(p, colored, oracle.InducedCopies)
	}
	return sum
}

type formula struct {
	pattern string
	count   uint64
}

// table2 evaluates the fragmentation formulas of the paper's Table 2, in its order, with rows
// 7, 8, 10, 13, 15 and 16 corrected as docs/counting.md gives them.
func table2(host *oracle.Graph) (rows []formula) {
	n, m := uint64(host.NumVertices()), uint64(len(host.Edges()))
	inBall := func(text string) uint64 { return rootedSum(host, text, false) }
	outside := func(text string) uint64 { return rootedSum(host, text, true) }
	row := func(pattern string, count uint64) uint64 {
		rows = append(rows, formula{pattern, count})
		return count
	}
	wedges := inBall("a:1 b:1") + inBall("a:1-b:1")

	row("2K1", n*(n-1)/2-m)
	row("K2", m)
	row("3K1", outside("a:2 b:2")/3)
	row("K2+K1", outside("a:2-b:2"))
	row("K3", inBall("a:1-b:1")/3)
	row("P3", wedges-inBall("a:1-b:1"))
	row("4K1", outside("a:2 b:2 c:2")/4)
	k4 := row("K4", inBall("a:1-b:1-c:1-a")/4)
	row("K2+2K1", outside("a:2-b:2 c:2")/2)
	diamond := row("diamond", inBall("a:1-b:1-c:1")/2)
	row("P3+K1", outside("a:2-b:2-c:2"))
	paw := row("paw", inBall("a:1-b:2-c:2-a"))
	c4, p4 := inBall("a:1-b:2-c:1")/4, inBall("a:1-b:2 c:1")/2
	row("2K2", m*(m-1)/2-wedges-(p4+2*c4+paw+2*diamond+3*k4))
	row("C4", c4)
	row("claw", inBall("a:2-b:1-c:2")/3)
	row("K3+K1", outside("a:2-b:2-c:2-a"))
	row("P4", p4)
	return rows
}

func TestCensusAgreesWithTable2(t *testing.T) {
	t.Parallel()
	rng := oracle.Seeded(4)
	for range 25 {
		host := oracle.Random(rng, 4+rng.IntN(9), 0.15+0.7*rng.Float64())
		got, rows := fullCensus(t, collection(host), 4, 0), table2(host)
		if len(rows) != 17 || len(got.Patterns) != 17 {
			t.Fatalf("%d formulas for %d patterns, want 17", len(rows), len(got.Patterns))
		}
		for i, row := range rows {
			at := slices.IndexFunc(got.Patterns, pattern.MustParse(row.pattern).Isomorphic)
			if !equal(got.Induced(0, at), row.count) {
				t.Errorf("G%d (%s) in %v: the census has %v, the formula %d", i+1, row.pattern, host, got.Induced(0, at), row.count)
			}
		}
	}
}
