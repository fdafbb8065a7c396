package partfile

import (
	"bytes"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/shard"
)

func written(t *testing.T, h Header, fill func(*Encoder)) []byte {
	t.Helper()
	var part bytes.Buffer
	if err := Write(&part, h, func(e *Encoder) error { fill(e); return nil }); err != nil {
		t.Fatal(err)
	}
	return part.Bytes()
}

func header(index, count int) Header {
	return Header{Position: shard.Position{Index: index, Count: count}, Command: "test"}
}

func TestValuesComeBack(t *testing.T) {
	floats := []float64{0, math.Copysign(0, -1), 1, -1, 0.1, 1 << 53, 1<<53 - 1, 1e300}
	texts := []string{"", "\xff", strings.Repeat("long", 50_000)}
	ints := []exact.Int{{}, exact.FromUint64(Large - 1), exact.FromUint64(Large), exact.FromBig(new(big.Int).Lsh(big.NewInt(3), 200))}
	part := written(t, header(1, 1), func(e *Encoder) {
		e.Floats(floats)
		e.Texts(texts)
		for _, x := range ints {
			e.Int(x)
		}
	})
	set, err := Gather(t.Context(), []shard.Part{shard.Bytes("a", part)}, nil, "test")
	if err != nil {
		t.Fatal(err)
	}
	err = set.Read(t.Context(), 0, func(d *Decoder) error {
		got := make([]float64, len(floats))
		if d.Floats(got); !slices.EqualFunc(got, floats, func(x, y float64) bool { return math.Float64bits(x) == math.Float64bits(y) }) {
			t.Errorf("got %v", got)
		}
		if !slices.Equal(List(d, d.Text), texts) {
			t.Error("the texts differ")
		}
		for _, want := range ints {
			if got := d.Int(); got.Cmp(want) != 0 || !d.OK() {
				t.Errorf("got %v, want %v", got, want)
			}
		}
		d.Word()
		return nil
	})
	if err == nil || !strings.Contains(err.Error(), "a: this part is damaged") {
		t.Errorf("reading past the end gave %v", err)
	}
}

func TestEveryCutAndEveryChangeIsNoticed(t *testing.T) {
	part := written(t, header(1, 1), func(e *Encoder) { e.Text("some counts") })
	for i := range part {
		changed := slices.Clone(part)
		changed[i] ^= 1 << (i % 8)
		for _, data := range [][]byte{part[:i], changed, append(slices.Clone(part), part[:i+1]...)} {
			if _, err := intactHeader(t.Context(), shard.Bytes("a", data)); err == nil || !strings.HasPrefix(err.Error(), "a: ") {
				t.Errorf("byte %d: got %v", i, err)
			}
		}
	}
}

func TestPartsOfAnotherBuildAreRefused(t *testing.T) {
	older, replanned := header(2, 2), header(2, 2)
	older.Release, replanned.Plan = "0.0.1", 7
	for message, h := range map[string]Header{"b: this part is from leman 0.0.1, but a": older, "b: this part follows another plan than a": replanned} {
		parts := []shard.Part{shard.Bytes("a", written(t, header(1, 2), func(*Encoder) {})), shard.Bytes("b", written(t, h, func(*Encoder) {}))}
		if _, err := Gather(t.Context(), parts, nil, "test"); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
}

func TestADigestCoversAllButNames(t *testing.T) {
	digest := func(change func(*graph.Spec)) string {
		spec := graph.Spec{Vertices: 3, Edges: []graph.Edge{{From: 0, To: 1}}, VertexLabels: graph.Labels{Names: []string{"C", "N"}, Of: []uint32{0, 0, 1}}}
		change(&spec)
		g, err := graph.New(spec)
		if err != nil {
			t.Fatal(err)
		}
		sum, _ := Digest(t.Context(), nil, graph.Collection{g})
		return sum
	}
	plain := digest(func(*graph.Spec) {})
	if plain != digest(func(s *graph.Spec) {
		s.Name, s.IDs, s.VertexLabels = "other", graph.Strings{"0", "1", "2"}, graph.Labels{Names: []string{"N", "C"}, Of: []uint32{1, 1, 0}}
	}) {
		t.Error("the same graph has another digest")
	}
	for i, change := range []func(*graph.Spec){
		func(s *graph.Spec) { s.Directed = true },
		func(s *graph.Spec) { s.IDs = graph.Sequence(1) },
		func(s *graph.Spec) { s.Edges[0].To = 2 },
		func(s *graph.Spec) { s.VertexLabels.Of[0] = 1 },
		func(s *graph.Spec) { s.EdgeLabels = graph.Labels{Names: []string{"x"}, Of: []uint32{0}} },
	} {
		if digest(change) == plain {
			t.Errorf("change %d leaves the digest as it is", i)
		}
	}
}
