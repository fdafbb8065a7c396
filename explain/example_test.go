package explain_test

import (
	"context"
	"fmt"
	"log"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/explain"
	"github.com/leman-graph/leman/pattern"
)

func ExampleExplain() {
	square := pattern.Numbered(pattern.MustParse("cycle:4"), "square")
	report, err := explain.Explain(context.Background(), nil, []explain.Subject{{Parsed: square}}, count.PatternOptions{})
	if err != nil {
		log.Fatal(err)
	}
	best, total := report.Entries[0].Local[0], report.Entries[0].Counts[0]
	fmt.Printf("Local %d-WL counts it at radius %d\n", best.K, best.R)
	for _, term := range total.Fragments {
		fmt.Printf("%+d/%d hom(%s)\n", term.Coefficient, total.Divisor, term.Pattern.Name())
	}
	// Output:
	// Local 1-WL counts it at radius 2
	// +1/8 hom(cycle:4)
	// -2/8 hom(wedge)
	// +1/8 hom(edge)
}
