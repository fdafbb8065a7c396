package graphio_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
)

// spell writes all that is known of each graph: "name: a=C b=N | a-b=single", with > for an arc.
func spell(graphs ...*graph.Graph) string {
	var all []string
	for _, g := range graphs {
		var words []string
		if name := g.Name(); name != "" && name != "g" && name != "g.sif" {
			words = append(words, name+":")
		}
		for v := range g.NumVertices() {
			words = append(words, strings.TrimSuffix(g.ID(v)+"="+g.VertexLabels().At(v), "="))
		}
		words = append(words, "|")
		for i, e := range g.Edges() {
			words = append(words, strings.TrimSuffix(g.ID(int(e.From))+pick(g, ">", "-")+g.ID(int(e.To))+"="+g.EdgeLabels().At(i), "="))
		}
		all = append(all, strings.Join(words, " "))
	}
	return strings.Join(all, " / ")
}

const market = "%%MatrixMarket matrix "

func graphML(body string) string { return "<graphml>" + body + "</graphml>" }

const (
	keyedGraphML = `<graphml><key id="k" for="node" attr.name="element"><default>C</default></key>
<key id="w" for="edge" attr.name="weight"><default>1</default></key><key id="n" for="graph" attr.name="name"/>
<graph id="G" edgedefault="undirected"><data key="n">water</data>
<node id="a"><data key="k"> O </data></node><node id="b"><port name="p"/></node><node id="c"><data key="k"><![CDATA[<H>]]></data></node>
<edge source="a" target="b" sourceport="p"><data key="w">2.5</data></edge><edge source="b" target="c"/></graph></graphml>`
	yEdGraphML = `<graphml xmlns:y="y"><key id="d" for="node" yfiles.type="nodegraphics"/><graph edgedefault="undirected">
<node id="n0"><data key="d"><y:ShapeNode><y:Fill/><y:NodeLabel>R&amp;D<y:LabelModel>x</y:LabelModel>
</y:NodeLabel><y:NodeLabel>second</y:NodeLabel></y:ShapeNode></data></node></graph></graphml>`
	keyedGML = `Creator "x" # a ] comment
graph [ name "g1" node [ label "Zo&euml; &#38; R&D;" id 7 kind "x" graphics [ fill "red" ] ] node [ id 3 label "b" kind 2 ]
edge [ source 3 target 7 value 4 ] directed 1 ]`
	pajekProject = `*Network first
*Vertices 3
1 "a b" 0.1 0.2 0.5 box ic Red
3 c
2 "c"
*Arcs :1 "likes"
*Arcs :2 "fears"
1 2 3 l "x y"
*Edges
1: 2 3
*Network second
*Vertices 2
*Edges
1 2
*Partition sex
*Vertices 3
1
2
1
*Vector age
*Vertices 3
0.5
0.5
0.5
`
)

// dialects are the corners of each format, with the graphs that hash and compare see.
var dialects = []struct {
	format     graphio.Format
	text, want string
}{
	{graphio.EdgeList, "Source,Target,Type\na,b,Directed\nb,c,Undirected\n", "a b c | a>b b>c c>b"},
	{graphio.EdgeList, "a b {'weight': 1, 'label': 'x'}\nb c {}\n", "a b c | a-b b-c"},
	{graphio.EdgeList, "EGFR\nfrom,to\na,b\n", "a b | a-b"},
	{graphio.EdgeList, "3 2\n3 1 5\n2 1 1\n", "1 2 3 | 3-1 2-1"},
	{graphio.EdgeList, "from,to\n# 1 fan,b\n# a comment\nb,c\n", "# 1 fan b c | # 1 fan-b b-c"},
	{graphio.EdgeList, "from to\n# comment\na b\n", "a b | a-b"},
	{graphio.EdgeList, "0 1 2\n1 2 3\n2 3 1\n", "0 1 2 3 | 0-1 1-2 2-3"},
	{graphio.EdgeList, "source,target,weight\n0,1,1\n1,0,1\n1,1,0\n", "0 1 | 0-1"},
	{graphio.EdgeList, "#id\tEntrez Gene Interactor A\tEntrez Gene Interactor B\tBioGRID ID Interactor A\tBioGRID ID Interactor B\n1\t5\t-\t10\t11\n2\t-\t5\t12\t10\n",
		"5 BioGRID:11 BioGRID:12 | 5-BioGRID:11 BioGRID:12-5"},

	{graphio.Matrix, ",A,B\na,0,1\nb,1,0\n", "a b | a-b"},
	{graphio.Matrix, "0 1 5\n1 0 0\n5 0 0\n", "0 1 2 | 0-1 0-2"},
	{graphio.Matrix, "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n0.0e+00 0.0e+00 0.0e+00\n", "0 1 2 | 0>1 1>2"},
	{graphio.Matrix, "Table 1\n\nname;a;b;c\nc;0,5;;\na;;;0,5\nb;;;NA\n", "a b c | c-a"},
	{graphio.Matrix, "\"a.1\" \"X2\"\n\"a-1\" FALSE TRUE\n\"2\" TRUE FALSE\n", "a-1 2 | a-1-2"},
	{graphio.Matrix, "\"\",\"V1\",\"V2\"\n\"1\",0,1\n\"2\",0,0\n", "1 2 | 1>2"},
	{graphio.Matrix, "V1,V2,V3\n0,1,1\n1,0,0\n1,0,0\n", "V1 V2 V3 | V1-V2 V1-V3"},
	{graphio.Matrix, ",0,1,2\n0,0,1,0\n1,1,0,0\n2,0,0,0\n", "0 1 2 | 0-1"},
	{graphio.Matrix, ",0,1,2\n0,0,2,0\n1,0,0,3\n2,1,0,0\n", "0 1 2 | 0>1 1>2 2>0"},
	{graphio.Matrix, "a 0 1 0\nb 1 0 0\nc 0 0 0\n", "a b c | a-b"},
	{graphio.Matrix, ",u,v,#w\nu,0,1,0\nv,1,0,0\n#w,0,0,0\n", "u v #w | u-v"},
	{graphio.Matrix, "0,1,0,\n1,0,0,\n0,0,0,\n,,,\n", "0 1 2 | 0-1"},
	{graphio.Matrix, ",,a,b\n,a,0,1\n,b,1,0\n", "a b | a-b"},
	{graphio.Biadjacency, "species,x,y,z\na,1,0,0\nb,0,2,1\n", "a b x y z | a-x b-y b-z"},
	{graphio.Biadjacency, "1 0\n1 1\n", "L1 L2 R1 R2 | L1-R1 L2-R1 L2-R2"},

	{graphio.MatrixMarket, market + "coordinate real general\n3 3 3\n1 2 0.0\n2 3 -1D+00\n3 2 1e-999\n", "1 2 3 | 2-3"},
	{graphio.MatrixMarket, market + "coordinate pattern general\n2 2 3\n1 2\n2 1\n1 2\n", "1 2 | 1-2"},
	{graphio.MatrixMarket, market + "Coordinate Complex Hermitian\n%\n\n3 3 2\n2 1 0 1\n3 1 0 0\n", "1 2 3 | 2-1"},
	{graphio.MatrixMarket, market + "coordinate integer general\n1 2 2\n1 1 4\n1 2 4\n", "L1 R1 R2 | L1-R1 L1-R2"},
	{graphio.MatrixMarket, market + "array real general\n2 3\n1\n0\n0\n0\n0\n1\n", "L1 L2 R1 R2 R3 | L1-R1 L2-R3"},
	{graphio.MatrixMarket, market + "array real symmetric\n3 3\n0\n0\n1\n0\n1\n0\n", "1 2 3 | 3-1 3-2"},
	{graphio.MatrixMarket, market + "array integer skew-symmetric\n3 3\n-1\n0\n2\n", "1 2 3 | 2-1 3-2"},

	{graphio.GraphML, keyedGraphML, "water: a b c | a-b b-c"},
	{graphio.GraphML, yEdGraphML, "n0 |"},
	{graphio.GraphML, "<?xml version=\"1.1\" encoding=\"ISO-8859-1\"?>\n<!DOCTYPE graphml>" + graphML("<graph><node id=\"\xe9\"/></graph>"), "é |"},
	{graphio.GraphML, graphML(`<graph id="x" edgedefault="undirected"><edge source="b" target="a"/><edge source="c" target="b" directed="true"/>
<node id="a"/><node id="b"/><node id="c"/></graph><graph id="y"/>`), "x: a b c | b>a a>b c>b / y: |"},
	{graphio.GraphML, graphML(`<graph edgedefault="undirected"><node id="a"><graph edgedefault="undirected"><node id="a::1"/></graph></node>
<node id="b"/><edge source="a::1" target="b"/></graph>`), "a a::1 b | a::1-b"},
	{graphio.GraphML, "<g:graphml xmlns:g='g'><g:graph><g:node\nid = 'a'/><y:other/></g:graph></g:graphml>", "a |"},

	{graphio.GML, keyedGML, "g1: 7 3 | 3>7"},
	{graphio.GML, "graph[edge[source \"b\" target \"a\"]node[id \"a\"]node[id \"b\"]node[label \"x\ny\"]]Graph[]", "a b (node 3) | b-a / |"},

	{graphio.Pajek, pajekProject, "first: 1 2 3 | 1>2=fears 2>3=likes 3>2=likes / second: 1 2 | 1-2"},
	{graphio.Pajek, "*Vertices 2\n1 a\n2 b\n*Arcs\n*Edges\n1 2\n", "a b | a-b"},
	{graphio.Pajek, "*Vertices 3 1\n*Matrix\n0\n1\n", "1 2 3 | 1-3"},
	{graphio.Pajek, "*Vertices 3\n*Edgeslist\n1 2 -3\n2\n", "1 2 3 | 1-2 1-3"},

	{graphio.SIF, "a pp b c\nb pd a\nd\n", "a b c d | a-b=pd|pp a-c=pp"},
	{graphio.SIF, "source\tinteraction\ttarget\na b\tbinds to\tc\t\t\n", "a b c | a b-c=binds to"},

	{graphio.EdgeList, "# ada\nada 1\nada 2\n# bob\nbob 1\n", "ada 1 2 bob | ada-1 ada-2 bob-1"},
	{graphio.EdgeList, "# 0\n0 1\n0 2\n# 1\n1 2\n", "0 1 2 | 0-1 0-2 1-2"},
	{graphio.EdgeList, "# source,target\n1,2\n2,3\n# 1,2\n3,4\n", "1 2 3 4 | 1-2 2-3 3-4"},
	{graphio.LGL, "# a\na 1\nb 2\n# b\nb 1\nc 2\n", "a b c | a-b b-c"},
	{graphio.LGL, "# a\nb 2\nc 1\n# b\nc 3\n# d\n", "a b c d | a-b a-c b-c"},
	{graphio.LGL, "# 0\n1\n2\n\n# 1\n2 0.5\n", "0 1 2 | 0-1 0-2 1-2"},
	{graphio.EdgeList, "# train\n1 2\n# test\n2 3\n", "1 2 3 | 1-2 2-3"},
	{graphio.EdgeList, "# edges by year\n# 1\n1 2\n# 2\n2 3\n", "1 2 3 | 1-2 2-3"},

	{graphio.DIMACS, "p col 3 1\nn 1 5\nn 3 5\ne 1 2\ne 2 1\n", "1=5 2 3=5 | 1-2"},
	{graphio.DIMACS, "c flow\np max 2 1\nn 1 s\nn 2 t\na 1 2 9\n", "1=s 2=t | 1>2"},
	{graphio.DIMACS, "p tw 3 2\n1 2\nc PACE\n2 3\n", "1 2 3 | 1-2 2-3"},

	{graphio.LEDA, "#header\nLEDA.GRAPH\nvoid\nint\n2\n|{}|\n|{}|\n#edges\n2\n1 2 2 |{4}|\n2 1 1 |{4}|\n", "1 2 | 1-2"},

	{graphio.Sparse6, ">>sparse6<<:Fa@x^\n", "0 1 2 3 4 5 6 | 0-1 0-2 1-2 5-6"},
	{graphio.Sparse6, ":?\n:@\n:CoJ\n", "| / 0 | / 0 1 2 3 | 0-2 1-2"},
	{graphio.Digraph6, "&DI?AO?\n", "0 1 2 3 4 | 0>2 0>4 3>1 3>4"},
	{graphio.Graph6, "Bw\n;f\n;\n;f\n&AO\n:An\n", "0 1 2 | 0-1 0-2 1-2 / 0 1 2 | 0-2 1-2 / 0 1 2 | 0-2 1-2 / 0 1 2 | 0-1 0-2 1-2 / 0 1 | 0>1 / 0 1 | 0-1"},
}

func TestDialects(t *testing.T) {
	for _, d := range dialects {
		options := declared
		if d.format == graphio.SIF || d.format == graphio.Biadjacency {
			options.Format = d.format
		}
		if result, err := read(t, "g", d.text, options); err != nil {
			t.Errorf("%q: %v", d.text, err)
		} else if got := spell(result.Graphs...); got != d.want || result.Files[0].Format != d.format {
			t.Errorf("%q: got %s as %s, want %s", d.text, got, result.Files[0].Format, d.want)
		}
	}
}

func TestLongLinesOfAnyFormat(t *testing.T) {
	for _, f := range forms {
		if f.name != "gml" && f.name != "graphml" && f.name != "graph6" {
			continue
		}
		g := randomGraph(t, 2000, 4000, false)
		result, err := read(t, "g", f.saved(t, g, ending(" ")), declared)
		f.check(t, f.name, result, err, g)
	}
}

func where(conditions ...string) (all []graphio.Condition) {
	for _, condition := range conditions {
		column, value, _ := strings.Cut(condition, "=")
		all = append(all, graphio.Condition{Column: column, Value: value})
	}
	return all
}

func TestSelectionsAndLabels(t *testing.T) {
	type options = graphio.Options
	const synapses = "pre,post,region,count\na,b,x,3\nb,a,x,3\nb,c,x,2\nb,c,y,3\nc,d,z,NA\n"
	for _, c := range []struct {
		text    string
		options options
		want    string
	}{
		{synapses, options{Weight: "count", MinWeight: new(5.0)}, "a b c d | b-c"},
		{synapses, options{Weight: "4", MinWeight: new(3.0), Directed: true}, "a b c d | a>b b>a b>c"},
		{synapses, options{Weight: "count", MinWeight: new(3.0), Where: where("region=x")}, "a b c d | a-b"},
		{synapses, options{Where: where("region=y", "region=z")}, "a b c d | b-c c-d"},
		{synapses, options{Where: where("region=x", "count=2")}, "a b c d | b-c"},
		{synapses, options{EdgeLabel: "Region"}, "a b c d | a-b=x b-c=x|y c-d=z"},
		{"a b 0.7\na b 0.1\nb c -1\nb c 1.7\n", options{MinWeight: new(0.8)}, "a b c | a-b"},
		{"a;b;1,500\nb;c;1,4\n", options{MinWeight: new(1.5)}, "a b c | a-b"},
		{"x,y,kind\na,b,p\nb,c,q\n", options{Where: where("kind=q")}, "a b c | b-c"},
		{"4 2\n0 1 5\n1 2 1\n", options{MinWeight: new(2.0)}, "0 1 2 3 | 0-1"},
		{"3 4\n0 1\n0 2\n1 2\n2 1\n", options{Where: where("1=0")}, "0 1 2 | 0-1 0-2"},
		{"% sym weighted\n1 2 1 99\n2 3 5 99\n", options{MinWeight: new(2.0), Directed: true}, "1 2 3 | 2>3 3>2"},
		{"a b {'k': 'x, y: }', 'weight': np.float64(2.0)}\nb c {'weight': 1}\n", options{MinWeight: new(2.0), EdgeLabel: "k"}, "a b c | a-b=x, y: }"},
		{",a,b,c\na,1,0.9,0.1\nb,0.9,1,0.2\nc,0.1,0.2,1\n", options{MinWeight: new(0.5), KeepDirection: true}, "a b c | a-b"},
		{market + "coordinate real skew-symmetric\n3 3 2\n2 1 -3\n3 1 1\n", options{MinWeight: new(2.0)}, "1 2 3 | 2-1"},
		{market + "coordinate complex general\n3 3 2\n2 1 3 4\n3 1 4 0\n", options{MinWeight: new(5.0)}, "1 2 3 | 2-1"},
		{"3 2 1\n2 5 3 1\n1 5\n1 1\n", options{Format: graphio.METIS, MinWeight: new(2.0), EdgeLabel: "weight"}, "1 2 3 | 1-2=5"},
		{"# 0\n1 5\n2 1\n# 1\n2 3\n", options{Format: graphio.LGL, MinWeight: new(2.0)}, "0 1 2 | 0-1 1-2"},
		{"p sp 2 2\na 1 2 9\na 2 1 1\n", options{MinWeight: new(2.0), Directed: true}, "1 2 | 1>2"},
		{"a pp b\nb pd c\n", options{Format: graphio.SIF, Where: where("type=pd")}, "a b c | b-c=pd"},
		{keyedGraphML, options{VertexLabel: "element", EdgeLabel: "weight"}, "water: a=O b=C c=<H> | a-b=2.5 b-c=1"},
		{keyedGraphML, options{MinWeight: new(2.0), VertexID: "element"}, "water: O C <H> | O-C"},
		{yEdGraphML, options{VertexLabel: "label"}, "n0=R&D |"},
		{graphML(`<graph><node id="a"><data key="k">1</data><graph><node id="b"/></graph></node></graph>`), options{VertexLabel: "k"}, "a=1 b |"},
		{keyedGML, options{VertexID: "label", VertexLabel: "kind", MinWeight: new(4.0)}, "g1: Zoë & R&D;=x b=2 | b-Zoë & R&D;"},
		{"a b\n", options{VertexID: "label"}, "a b | a-b"},
		{"*Vertices 2 1\n*Edges\n", options{VertexLabel: "mode"}, "1=1 2=2 |"},
		{keyedGML, options{VertexLabel: "graphics.fill"}, "g1: 7=red 3 | 3-7"},
		{pajekProject, options{VertexLabel: "sex", EdgeLabel: "label"}, "first: 1=1 2=2 3=1 | 1-2=x y 2-3 / second: 1 2 | 1-2"},
		{pajekProject, options{VertexLabel: "ic", MinWeight: new(2.0)}, "first: 1=Red 2 3 | 1-2=fears / second: 1 2 |"},
		{"*Vertices 2 1\n1 a\n2 b\n*Edges\n1 2\n", options{VertexLabel: "mode", VertexID: "id"}, "1=1 2=2 | 1-2"},
		{"LEDA.GRAPH\nint\nint\n-2\n2\n|{6}|\n|{6}|\n1\n1 2 0 |{x}|\n", options{VertexLabel: "label", EdgeLabel: "label"}, "1=6 2=6 | 1-2=x"},
	} {
		if result, err := read(t, "g", c.text, c.options); err != nil {
			t.Errorf("%q with %+v: %v", c.text, c.options, err)
		} else if got := spell(result.Graphs...); got != c.want {
			t.Errorf("%q with %+v: got %s, want %s", c.text, c.options, got, c.want)
		}
	}
}

func TestChoicesThatMatchNothingAreErrors(t *testing.T) {
	type options = graphio.Options
	for _, c := range []struct {
		text    string
		options options
		line    int
		message string
	}{
		{"from,to,w\na,b,1\n", options{Where: where("kind=x")}, 1, `no column "kind"`},
		{"from,to,w,x\na,b,1,2\n", options{MinWeight: new(1.0)}, 1, "choose it with --weight"},
		{"a b\n", options{MinWeight: new(1.0)}, 0, "choose it with --weight"},
		{"a b 1\nb c many\n", options{MinWeight: new(1.0)}, 2, `"many" is not a number`},
		{"a\tb\t1,500\n", options{MinWeight: new(1.0)}, 1, "decimals or thousands"},
		{"a b\n", options{VertexLabel: "kind"}, 0, "--labels"},
		{"A_\n", options{MinWeight: new(1.0)}, 0, "nothing that --min-weight could apply to"},
		{"p edge 2 1\ne 1 2\n", options{MinWeight: new(1.0)}, 0, "no edge has a weight"},
		{"*Vertices 2\n*Edges\n", options{VertexLabel: "sex"}, 0, `no vertex has the attribute "sex"`},
		{keyedGML, options{VertexLabel: "Kind"}, 0, `choose among "label", "kind"`},
		{keyedGML, options{VertexID: "graphics.fill"}, 0, "missing or the same"},
	} {
		_, err := read(t, "g", c.text, c.options)
		wantError(t, err, c.line, c.message)
	}
}

// TestThresholdAgainstDefinition adds up the weights in a map.
func TestThresholdAgainstDefinition(t *testing.T) {
	for seed := range 200 {
		var text strings.Builder
		totals := map[[2]int]int{}
		for i := range 40 {
			x := (seed*131 + i*i*7 + i*seed) % 9973
			arc, weight := [2]int{x % 5, x / 5 % 5}, x/25%7-1
			fmt.Fprintf(&text, "n%d n%d %d\n", arc[0], arc[1], weight)
			totals[arc] += weight
		}
		for _, directed := range []bool{false, true} {
			g := mustRead(t, "g", text.String(), graphio.Options{MinWeight: new(5.0), Directed: directed, Format: graphio.EdgeList}).Graphs[0]
			for v := range g.NumVertices() {
				for w := range g.NumVertices() {
					a, b := int(g.ID(v)[1]-'0'), int(g.ID(w)[1]-'0')
					if want := a != b && (totals[[2]int{a, b}] >= 5 || !directed && totals[[2]int{b, a}] >= 5); g.HasEdge(v, w) != want {
						t.Fatalf("seed %d: edge %d %d should be %v", seed, a, b, want)
					}
				}
			}
		}
	}
}
