package graphio_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/leman-graph/leman/graphio"
)

// saved writes one graph's rows by a format of: 1 the row's number, 2 and 3 the ends.
func saved(format string) (text string) {
	for i, e := range [][2]int{{1, 2}, {2, 3}, {1, 3}, {3, 4}, {4, 5}, {5, 6}, {2, 6}} {
		text += fmt.Sprintf(format+"\n", i+1, e[0], e[1])
	}
	return text
}

func TestTablesAsSaved(t *testing.T) {
	numbers, names := saved("%[2]d,%[3]d"), saved("g%[2]dx,g%[3]dx")
	for _, c := range []struct{ text, clean string }{
		{",a1,b1,w\n" + saved("%d,%d,%d,0.5"), numbers},
		{"id,buyer,seller\n" + saved("%d,g%dx,g%dx"), names},
		{"tf gene w\n" + saved("%d0 %d %d 0.5"), numbers},
		{"0,1\n" + names, names},
		{"0,1,2\n" + saved("g%[2]dx,g%[3]dx,4"), names},
		{",0,1\n" + saved("%d,%d,%d"), numbers},
		{",0,1\n0,0,1\n1,1,2\n2,2,3\n", "0,1\n1,2\n2,3\n"},
		{",0,1\n3,5,7\n9,7,8\n", "5,7\n7,8\n"},
		{"\t0\t1\t2\n0\t1\t2\t0.5\n1\t2\t3\t0.5\n", "1,2\n2,3\n"},
		{",0,1,2\n" + saved("%d,%d,%d,0.5"), numbers},
		{"0,1\n" + saved("1%[2]d,1%[3]d"), saved("1%[2]d,1%[3]d")},
		{"0,1\n" + saved("%[2]d.0,%[3]d.0"), saved("%[2]d.0,%[3]d.0")},
		{"0,1,2\n" + strings.Repeat(saved("%[2]d,%[3]d,1.0"), 3), numbers},
		{"year,origin,dest\n" + saved("2013,g%[2]dx,g%[3]dx"), names},
		{"Table 1,all edges\nfrom,to\n" + names, names},
		{saved("g%[2]dx\tg%[3]dx\t\"Li\"|\"Wu\"\t\"a\"\"\tb\""), names},
		{"from,to,w\n" + saved("g%[2]dx,g%[3]dx,2") + "Total,,14\n,,\n", names},
		{numbers + "Total:,7", numbers},
		{saved("%[2]d %[3]d") + "(7 rows)\n\n", numbers},
	} {
		got, want := mustRead(t, "g", c.text, graphio.Options{}), mustRead(t, "g", c.clean, graphio.Options{})
		if got, want := describe(got.Graphs...), describe(want.Graphs...); got != want {
			t.Errorf("%q: got %s, want %s", c.text, got, want)
		}
	}
}

func TestRowsThatAreWhatTheySeem(t *testing.T) {
	const ring = "0,1,0,0,1\n1,0,1,0,0\n0,1,0,1,0\n0,0,1,0,1\n1,0,0,1,0\n"
	for _, c := range []struct {
		text    string
		options graphio.Options
		want    string
	}{
		{"0 1 3\n1 2 5\n2 3 1\n3 4 2\n4 5 3\n5 0 4\n", graphio.Options{}, "6: 0-1 1-2 2-3 3-4 4-5 5-0"},
		{"a b\nb c\ntotal 2\nc a\n", graphio.Options{}, "5: a-b b-c total-2 c-a"},
		{"total a\na b\ntotal 2\n", graphio.Options{}, "4: total-a a-b total-2"},
		{"a b\nb c\ntotal 9\n", graphio.Options{Format: graphio.EdgeList}, "5: a-b b-c total-9"},
		{"0,1\n2,3\n4,5\n6,7\n8,9\n10,11\n", graphio.Options{}, "12: 0-1 2-3 4-5 6-7 8-9 10-11"},
		{"0 1\n4 5\n5 6\n6 7\n7 8\n8 9\n", graphio.Options{}, "8: 0-1 4-5 5-6 6-7 7-8 8-9"},
		{"0,1\n4,5\n4,6\n5,6\n6,7\n7,8\n", graphio.Options{}, "7: 0-1 4-5 4-6 5-6 6-7 7-8"},
		{"0,1\n10,11\n10,12\n11,12\n12,13\n13,14\n", graphio.Options{}, "7: 0-1 10-11 10-12 11-12 12-13 13-14"},
		{"0,1\n1,2\n", graphio.Options{}, "3: 0-1 1-2"},
		{"0,1\n1,2\n", graphio.Options{Header: graphio.WithHeader}, "2: 1-2"},
		{"0,1,2,4,8\n" + ring, graphio.Options{}, "5: 0-1 0-8 1-2 2-4 4-8"},
		{"0,0,1,0,0,1\n1,1,0,1,0,0\n2,0,1,0,1,0\n4,0,0,1,0,1\n8,1,0,0,1,0\n", graphio.Options{}, "5: 0-1 0-8 1-2 2-4 4-8"},
	} {
		if got := describe(mustRead(t, "g", c.text, c.options).Graphs...); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestOtherColumnsAreNotTakenForEnds(t *testing.T) {
	for _, c := range []struct {
		name, text string
		line       int
		message    string
	}{
		{"g", saved("%d,%d,%d"), 1, "--source 2 --target 3"},
		{"g", saved("%d,g%dx,g%dx"), 1, "--source 2 --target 3"},
		{"g", saved("136000%d0 %d %d"), 1, "--source 2 --target 3"},
		{"g", saved("g%[2]dx\t%[2]d\tg%[3]dx\t%[3]d"), 1, "--source 1 --target 3"},
		{"g", "Id,Label\n1,ada\n2,bob\n", 1, "--labels"},
		{"g", "id,age,children\n" + saved("%d,%d,%d"), 1, "--source"},
		{"g", "SUID,shared interaction,shared name\n7,pp,a (pp) b\n", 1, "Cytoscape"},
		{"g", "from to\n1 2 7\n1 3 9\n", 2, "2 fields expected"},
		{"g", "from to\n1 2 0.5\n2 3 0.1\n3 1 0.2\n", 2, "2 fields expected"},
		{"g", "0 0 1 2 3 4\n1 2 2 3 4 5\n", 1, "a column for each edge"},
		{"g", "1 2;\n2 3;\n", 1, "semicolon"},
		{"g", saved("%[2]d,%[3]d") + "Sum,29\n", 8, "totals"},
		{"g", "/* by igraph */\ngraph {\n graph [\n name=x ];\n}\n", 0, "Graphviz"},
		{"g.sif", "a\tpp\tb\t0.5\n", 1, "--source 1 --target 3"},
		{"g.sif", "PARTICIPANT_A\tTYPE\tPARTICIPANT_B\tSOURCE\na\tpp\tb\tx\n", 1, "--source 1 --target 3"},
	} {
		_, err := read(t, c.name, c.text, graphio.Options{})
		wantError(t, err, c.line, c.message)
	}
}

func TestWhereInAnotherSpelling(t *testing.T) {
	for value, meant := range map[string]string{"Physical": `"physical"`, "1": `"1.0"`} {
		options := graphio.Options{Where: []graphio.Condition{{Column: "kind", Value: value}}}
		_, err := read(t, "g", "from,to,kind\na,b,physical\nb,c,1.0\n", options)
		wantError(t, err, 0, meant)
	}
}

func TestGraphMLTextHasOneLineEnd(t *testing.T) {
	text := graphML("<key id='k' attr.name='k'/><graph><node id='a'><data key='k'>x\ny</data></node></graph>")
	result := mustRead(t, "g", strings.ReplaceAll(text, "\n", "\r\n"), graphio.Options{VertexLabel: "k"})
	if got := result.Graphs[0].VertexLabels().At(0); got != "x\ny" {
		t.Errorf("got the label %q", got)
	}
}
