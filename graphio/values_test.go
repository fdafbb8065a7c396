package graphio_test

import (
	"strings"
	"testing"

	"github.com/leman-graph/leman/graphio"
)

const (
	unnamed  = "A_\nA_\nA_\n"
	named    = "t # ada\nv 0 a\nt # bob\nv 0 a\nt # cy\nv 0 a\n"
	numbered = "t # 2\nv 0 a\nt # 0\nv 0 a\nt # 1\nv 0 a\n"
)

func readClasses(t *testing.T, graphs, table string) (*graphio.Values, error) {
	return graphio.ReadClasses(t.Context(), "-", mustRead(t, "g", graphs, graphio.Options{}).Graphs, graphio.Options{Stdin: strings.NewReader(table)})
}

func TestClasses(t *testing.T) {
	for _, c := range []struct{ graphs, table, want string }{
		{unnamed, "1\n-1\n1", "1|-1|1"},
		{unnamed, "x\ny\nz\n", "x|y|z"},
		{unnamed, "y\nn\nn\n", "y|n|n"},
		{unnamed, "\ufeffClass\r\nx\r\ny\r\nx\r\n\r\n", "x|y|x"},
		{unnamed, "y\n1\n0\n1\n", "1|0|1"},
		{unnamed, "toxicity\nlow\nhigh\nlow\n", "low|high|low"},
		{unnamed, "not active\nactive\nnot active\n", "not active|active|not active"},
		{unnamed, "class A\nclass B\nclass A\n", "class A|class B|class A"},
		{unnamed, "My results\n\nlabel\n1\n0\n1\n", "1|0|1"},
		{unnamed, "3 z\n1 x\n2 y\n", "x|y|z"},
		{unnamed, ",0\n0,x\n1,y\n2,z\n", "x|y|z"},
		{unnamed, "\"\",\"x\"\n\"1\",5\n\"2\",6\n\"3\",7\n", "5|6|7"},
		{unnamed, "index\tsatisfiable\tcolours\n0\t1\t011\n1\t0\t010\n2\t1\t110\n", "1|0|1"},
		{unnamed, "smiles,weight,label\nCC,1.5,x\nCO,2,y\nCN,3,x\n", "x|y|x"},
		{unnamed, "Results;\ngraph;class\n2;y\n1;x\n3;z\n;\n", "x|y|z"},
		{unnamed, "molecule,class\n3,z\n1,x\n2,y\n", "x|y|z"},
		{unnamed, "toxic,index\nz,2\nx,0\ny,1\n", "x|y|z"},
		{named, "cy,z\nada,x\nbob,y\n", "x|y|z"},
		{named, "class,graph\nz,cy\nx,ada\ny,bob\n", "x|y|z"},
		{named, "person,mood\ncy,z\nada,x\nbob,y\n", "x|y|z"},
		{named, "person,age,class\ncy,1,z\nada,2,x\nbob,3,y\n", "x|y|z"},
		{named, ",name,toxic\n0,cy,z\n1,ada,x\n2,bob,y\n", "x|y|z"},
		{numbered, "0,y\n1,z\n2,x\n", "x|y|z"},
		{numbered, ",class\n0,x\n1,y\n2,z\n", "x|y|z"},
	} {
		if values, err := readClasses(t, c.graphs, c.table); err != nil {
			t.Errorf("%q: %v", c.table, err)
		} else if got := strings.Join(values.Of, "|"); got != c.want {
			t.Errorf("%q: got %s, want %s", c.table, got, c.want)
		}
	}
}

func TestBadClasses(t *testing.T) {
	for _, c := range []struct {
		graphs, table string
		line          int
		message       string
	}{
		{unnamed, "", 0, "no row"},
		{unnamed, "1\n\n0\n", 0, "2 rows for 3 graphs"},
		{unnamed, "1\n0\n1\n0\n", 0, "4 rows for 3 graphs"},
		{unnamed, "a\nb\na\nb\n", 0, "4 rows for 3 graphs"},
		{unnamed, "class\na\nb\n", 0, "2 rows for 3 graphs"},
		{unnamed, "activity\n1\n0\n", 0, "2 rows for 3 graphs"},
		{unnamed, "1,a\n2,\n3,b\n", 2, "missing"},
		{unnamed, "1\nNA\n0\n", 2, "missing"},
		{unnamed, "1,a\n2,b,c\n3,b\n", 2, "2 fields expected"},
		{unnamed, "1,a\n2,b\n4,b\n", 3, `no graph "4"`},
		{unnamed, "PK\x03\x04", 0, "CSV"},
		{named, "ada,1\nbob,0\ndan,1\n", 3, `no graph "dan"`},
		{named, "ada,1\nbob,0\nada,1\n", 3, "also on line 1"},
	} {
		_, err := readClasses(t, c.graphs, c.table)
		wantError(t, err, c.line, c.message)
	}
}
