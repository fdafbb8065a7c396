package report_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/report"
)

func ExampleWriteHTML() {
	ctx := context.Background()
	karate, err := graphio.ReadFiles(ctx, []string{"../examples/karate.txt"}, graphio.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var page strings.Builder // or a file
	if err := report.WriteHTML(ctx, &page, karate.Graphs, report.Options{}); err != nil {
		log.Fatal(err)
	}
	_, title, _ := strings.Cut(page.String(), "<title>")
	title, _, _ = strings.Cut(title, "</title>")
	fmt.Println(title)
	// Output: karate.txt: leman report
}
