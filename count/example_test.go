package count_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/pattern"
)

// kite returns two triangles on the edge b-c, with a tail at d.
func kite() graph.Collection {
	edges := strings.NewReader("a b\na c\nb c\nb d\nc d\nd e\n")
	result, err := graphio.Read(context.Background(), edges, "kite.txt", graphio.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return result.Graphs
}

func ExampleCensus() {
	census, err := count.Census(context.Background(), kite(), count.CensusOptions{Size: 3})
	if err != nil {
		log.Fatal(err)
	}
	for i, p := range census.Patterns {
		fmt.Println(p.Name(), census.Induced(0, i), census.NonInduced(0, i))
	}
	// Output:
	// edge 6 6
	// wedge 4 10
	// triangle 2 2
}

func ExampleCliques() {
	triangles, err := count.Cliques(context.Background(), kite(), 3, count.Options{})
	fmt.Println(triangles, err)
	// Output: [2] <nil>
}

func ExampleAllCliques() {
	bySize, err := count.AllCliques(context.Background(), kite(), count.Options{})
	fmt.Println(bySize, err)
	// Output: [[5 6 2]] <nil>
}

func ExampleOrbits() {
	graphs := kite()
	orbits, err := count.Orbits(context.Background(), graphs, count.OrbitOptions{Size: 3})
	if err != nil {
		log.Fatal(err)
	}
	for v := range graphs[0].NumVertices() {
		fmt.Println(graphs[0].ID(v), "has degree", orbits.At(v, 0), "and triangles", orbits.At(v, 3))
	}
	// Output:
	// a has degree 2 and triangles 1
	// b has degree 3 and triangles 2
	// c has degree 3 and triangles 2
	// d has degree 3 and triangles 1
	// e has degree 1 and triangles 0
}

func ExampleTotal() {
	patterns := []pattern.Pattern{pattern.MustParse("cycle:4"), pattern.MustParse("paw")}
	for _, mode := range []count.Mode{count.NonInduced, count.Induced} {
		totals, err := count.Total(context.Background(), kite(), patterns, count.PatternOptions{Mode: mode})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(mode, totals.At(0, 0), totals.At(0, 1))
	}
	// Output:
	// non-induced 1 5
	// induced 0 1
}

func ExamplePerEdge() {
	graphs := kite()
	counts, err := count.PerEdge(context.Background(), graphs, pattern.MustParse("triangle").EdgeRoles(), count.PatternOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for i, e := range graphs[0].Edges()[:3] {
		fmt.Println(graphs[0].ID(int(e.From)), graphs[0].ID(int(e.To)), counts.At(i, 0))
	}
	// Output:
	// a b 1
	// a c 1
	// b c 2
}

func ExampleFind() {
	graphs, paw := kite(), pattern.MustParse("tail-hub hub-x hub-y x-y")
	err := count.Find(context.Background(), graphs, paw, count.FindOptions{Induced: true}, func(g int, image []int) bool {
		fmt.Println("tail", graphs[g].ID(image[0]), "on", graphs[g].ID(image[1]))
		return true
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: tail e on d
}
