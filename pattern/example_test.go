package pattern_test

import (
	"fmt"
	"log"

	"github.com/leman-graph/leman/pattern"
)

func ExampleParse() {
	for _, text := range []string{"cycle:3..4", "a:C-[double]-b:O a-c", "trangle"} {
		patterns, err := pattern.Parse(text)
		if err != nil {
			fmt.Println(err)
		}
		for _, p := range patterns {
			fmt.Println(p.Name, "is", p.Pattern, "on", p.VertexNames)
		}
	}
	// Output:
	// cycle:3 is 0-1 0-2 1-2 on [0 1 2]
	// cycle:4 is 0-1 0-3 1-2 2-3 on [0 1 2 3]
	// a:C-[double]-b:O a-c is 0:C-[double]-1:O 0-2 on [a b c]
	// bad pattern at column 1: unknown pattern "trangle"; did you mean triangle?
	//   trangle
	//   ^
}

func ExampleBuild() {
	p, err := pattern.Build(pattern.Spec{
		Vertices:     2,
		Edges:        []pattern.Edge{{From: 0, To: 1}},
		Directed:     true,
		VertexLabels: []string{"kinase", ""},
		EdgeLabels:   []string{"inhibits"},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p)
	// Output: 0:kinase-[inhibits]>1
}

func ExampleConnected() {
	for _, p := range pattern.Connected(4) {
		fmt.Println(p.Name(), p.Automorphisms())
	}
	// Output:
	// path:4 2
	// claw 6
	// cycle:4 8
	// paw 2
	// diamond 4
	// clique:4 24
}

func ExamplePattern_Canonical() {
	path := pattern.MustParse("0-1-2")
	first, _ := path.Canonical(0)
	middle, _ := path.Canonical(1)
	last, _ := path.Canonical(2)
	fmt.Println(first == last, first == middle)
	// Output: true false
}

func ExamplePattern_Partitions() {
	square := pattern.MustParse("cycle:4")
	for block := range square.Partitions() {
		if quotient, ok := square.Quotient(block); ok {
			fmt.Println(block, quotient.Name())
		}
	}
	// Output:
	// [0 1 0 1] edge
	// [0 1 0 2] wedge
	// [0 1 2 1] wedge
	// [0 1 2 3] cycle:4
}

func ExamplePattern_SymmetryBreaking() {
	triangle := pattern.MustParse("triangle")
	fmt.Println(triangle.SymmetryBreaking(), triangle.SymmetryBreaking(1))
	// Output: [{0 1} {1 2}] [{0 2}]
}
