package classify

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/kernel"
	"github.com/leman-graph/leman/svm"
	"github.com/leman-graph/leman/wl"
)

func saved(t *testing.T, m *Model) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := m.Save(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// newGraphs have an element that training never sees, and end with an empty graph.
func newGraphs() (graphs graph.Collection) {
	random := rand.New(rand.NewPCG(9, 9))
	for i := range 9 {
		graphs = append(graphs, molecule(random, i%3, "O", "C", "N", "S"))
	}
	return append(graphs, must(graph.New(graph.Spec{})))
}

// byMatrices classifies with a kernel's matrices and the solver alone.
func byMatrices(t *testing.T, graphs graph.Collection, classes []string, options kernel.Options, c float64) (verdicts []svm.Verdict) {
	t.Helper()
	options.Normalize = true
	var gram svm.Gram
	if err := gram.Set(len(graphs), must(kernel.Gram(t.Context(), graphs, options)).Values); err != nil {
		t.Fatal(err)
	}
	_, numbers := Numbered(classes)
	model, against := must(svm.Train(t.Context(), &gram, numbers, c, svm.Options{})), must(kernel.Against(t.Context(), newGraphs(), graphs, options))
	for i := range against.Rows {
		decisions := model.Decisions(func(j int) float64 { return against.At(i, j) })
		verdicts = append(verdicts, model.Vote(func(machine int) float64 { return decisions[machine] }))
	}
	return verdicts
}

func TestSavedModelsPredictAsTheMatricesDo(t *testing.T) {
	graphs, classes := dataSet(1, 24, 3)
	bases := []kernel.Base{kernel.RandomWalk{Steps: 2, Decay: 0.3}}
	for _, name := range kernel.Names() {
		bases = append(bases, must(kernel.Named(name)))
	}
	colorings := []wl.Options{{}, {IgnoreLabels: true}, {Method: wl.Layer, Radius: 3, Sweep: true, Global: true}}
	for _, method := range wl.Methods() {
		colorings = append(colorings, wl.Options{Method: method, K: 2})
	}
	for b, base := range bases {
		for c, coloring := range colorings {
			options := kernel.Options{Base: base, Rounds: new(2), Coloring: coloring, UseEdgeLabels: (b+c)%2 == 0}
			trained := must(Train(t.Context(), graphs, classes, Options{Kernel: options, FixRounds: true, Costs: []float64{5}})).Model
			file := saved(t, trained)
			loaded := must(Load(bytes.NewReader(file)))
			got := must(loaded.Predict(t.Context(), newGraphs(), PredictOptions{}))
			if !reflect.DeepEqual(got, must(trained.Predict(t.Context(), newGraphs(), PredictOptions{}))) || !bytes.Equal(file, saved(t, loaded)) {
				t.Fatalf("%v: the loaded model differs", options)
			}
			for i, want := range byMatrices(t, graphs, classes, options, 5) {
				// Rounding settles an exact tie, which a constant kernel gives.
				if got[i].Class != strconv.Itoa(want.Class) && math.Abs(want.Margin) > 1e-9 || math.Abs(got[i].Score-want.Margin) > 1e-9 {
					t.Fatalf("%v, graph %d: got %+v, want %+v", options, i, got[i], want)
				}
			}
			if alone := must(loaded.Predict(t.Context(), newGraphs()[3:4], PredictOptions{})); math.Abs(alone[0].Score-got[3].Score) > 1e-12 {
				t.Fatalf("%v: %+v alone, and %+v among others", options, alone[0], got[3])
			}
			if !got[len(got)-1].Foreign || bytes.Contains(file, []byte("secret")) {
				t.Fatalf("%v: an empty graph is not foreign, or the file has a graph's name", options)
			}
		}
	}
}

func TestTrainUsesWhatItChose(t *testing.T) {
	graphs, classes := dataSet(1, 60, 2)
	chosen := must(Train(t.Context(), graphs, classes, Options{Kernel: kernel.Options{Threads: 3}})).Model
	fixed := Options{Kernel: kernel.Options{Rounds: new(chosen.Rounds()), Threads: 1}, FixRounds: true, Costs: []float64{chosen.C()}}
	if !bytes.Equal(saved(t, chosen), saved(t, must(Train(t.Context(), graphs, classes, fixed)).Model)) {
		t.Error("the model differs from one with its rounds and C fixed")
	}
}

func TestReasonsAddUpToTheScore(t *testing.T) {
	for classCount := 2; classCount <= 3; classCount++ {
		graphs, classes := dataSet(1, 60, classCount)
		m := must(Train(t.Context(), graphs, classes, Options{Kernel: twoRounds, FixRounds: true})).Model
		few := must(m.Predict(t.Context(), newGraphs(), PredictOptions{Reasons: 2}))
		for i, p := range must(m.Predict(t.Context(), newGraphs(), PredictOptions{Reasons: 1000})) {
			rest := p.Score
			for k, reason := range p.Reasons {
				if rest -= reason.Weight; k > 0 && math.Abs(reason.Weight) > math.Abs(p.Reasons[k-1].Weight) || reason.Substructure == "" {
					t.Fatalf("graph %d: %+v", i, p.Reasons)
				}
			}
			isBias := func(machine svm.Machine) bool { return math.Abs(math.Abs(machine.Bias)-math.Abs(rest)) < 1e-9 }
			if !slices.ContainsFunc(m.machines.Machines, isBias) || !slices.Equal(few[i].Reasons, p.Reasons[:min(2, len(p.Reasons))]) {
				t.Errorf("graph %d: the reasons leave %v of %+v", i, rest, p)
			}
			if classCount == 2 && (p.Score > 0) != (p.Class == "1") {
				t.Errorf("graph %d: the score of %+v has the wrong sign", i, p)
			}
		}
	}
}

func TestDirectionFollowsTraining(t *testing.T) {
	build := func(directed bool) (graphs graph.Collection) {
		for _, edges := range [][]graph.Edge{{{From: 0, To: 1}, {From: 0, To: 2}}, {{From: 0, To: 1}, {From: 1, To: 2}, {From: 2, To: 0}}} {
			graphs = append(graphs, must(graph.New(graph.Spec{Vertices: 3, Edges: edges, Directed: directed})))
		}
		return graphs
	}
	train := func(directed bool) *Model {
		m := must(Train(t.Context(), build(directed), []string{"a", "b"}, Options{FixRounds: true, Costs: []float64{1}})).Model
		return must(Load(bytes.NewReader(saved(t, m))))
	}
	if m := train(false); !reflect.DeepEqual(must(m.Predict(t.Context(), build(true), PredictOptions{})), must(m.Predict(t.Context(), build(false), PredictOptions{}))) {
		t.Error("an undirected model reads direction")
	}
	if _, err := train(true).Predict(t.Context(), build(false), PredictOptions{}); err == nil {
		t.Error("a directed model took undirected graphs")
	}
}

// impostor is a caller's base kernel with a built-in name.
type impostor struct{}

func (impostor) String() string { return "vertex" }

func (impostor) Compare(_ context.Context, g, h *kernel.Colored) (float64, error) {
	return float64(min(g.Graph().NumEdges(), h.Graph().NumEdges())), nil
}

func TestACustomBaseMustBeGivenToLoad(t *testing.T) {
	graphs, classes := dataSet(1, 20, 2)
	m := must(Train(t.Context(), graphs, classes, Options{Kernel: kernel.Options{Base: impostor{}}})).Model
	if _, err := Load(bytes.NewReader(saved(t, m))); err == nil || !strings.Contains(err.Error(), "not built in") {
		t.Errorf("got %v", err)
	}
	loaded := must(Load(bytes.NewReader(saved(t, m)), impostor{}))
	if !reflect.DeepEqual(must(loaded.Predict(t.Context(), graphs, PredictOptions{})), must(m.Predict(t.Context(), graphs, PredictOptions{}))) {
		t.Error("the loaded model differs")
	}
	if _, err := loaded.Predict(t.Context(), graphs, PredictOptions{Reasons: 1}); err == nil {
		t.Error("a pairwise kernel gave reasons")
	}
}

// resealed gives a changed file a checksum that fits.
func resealed(file []byte) []byte {
	content := slices.Clone(file[:len(file)-sha256.Size])
	sum := sha256.Sum256(content)
	return append(content, sum[:]...)
}

func TestDamageIsAnError(t *testing.T) {
	for _, name := range []string{"vertex", "random-walk"} {
		file := must(os.ReadFile("testdata/" + name + ".model"))
		for i := range file {
			changed := slices.Clone(file)
			changed[i] ^= 1 << (i % 8)
			for _, bad := range [][]byte{file[:i], changed, append(file[:len(file):len(file)], file[i])} {
				if _, err := Load(bytes.NewReader(bad)); !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrNotModel) && !errors.Is(err, ErrVersion) {
					t.Fatalf("%s, byte %d: got %v", name, i, err)
				}
			}
			// Behind a checksum that fits, a change may pass, but must not panic.
			if m, err := Load(bytes.NewReader(resealed(changed))); err == nil && i%5 == 0 {
				_, _ = m.Predict(t.Context(), newGraphs()[:1], PredictOptions{})
			}
		}
	}
}

func TestOtherReleasesAreRefused(t *testing.T) {
	file := must(os.ReadFile("testdata/vertex.model"))
	for old, replacement := range map[string]string{
		"classifier 1": "classifier 2", `"wl_version":1`: `"wl_version":2`, `"vocabulary_version":1`: `"vocabulary_version":0`,
		`"vertex"`: `"novel"`, `"c":`: `"novel":1,"c":`, `"rounds":`: `"rounds":9999`,
	} {
		if _, err := Load(bytes.NewReader(resealed(bytes.Replace(file, []byte(old), []byte(replacement), 1)))); !errors.Is(err, ErrVersion) {
			t.Errorf("%s: got %v", replacement, err)
		}
	}
}

// The files in testdata stand for models that users have saved. They are never written again: a
// release that cannot give these scores must refuse the files by their versions.
func TestModelsOfFormat1KeepTheirScores(t *testing.T) {
	probe := must(graph.New(graph.Spec{
		Vertices: 5, Edges: []graph.Edge{{From: 0, To: 1}, {From: 1, To: 2}, {From: 2, To: 0}, {From: 2, To: 3}, {From: 3, To: 4}},
		VertexLabels: graph.Labels{Names: []string{"C", "O", "S"}, Of: []uint32{0, 1, 1, 0, 1}},
		EdgeLabels:   graph.Labels{Names: []string{"single", "double"}, Of: []uint32{0, 0, 1, 0, 0}},
	}))
	for name, want := range map[string]Prediction{
		"vertex":        {Class: "2", Score: 0.162111343778},
		"edge":          {Class: "0", Score: -0.301706208171},
		"edge-label":    {Class: "1", Score: 0.597903470592},
		"shortest-path": {Class: "1", Score: 0.020945544488},
		"assignment":    {Class: "1", Score: 0.118204351947},
		"graphlet":      {Class: "0", Score: -0.135370688220},
		"random-walk":   {Class: "2", Score: 0.020391420593},
		"local":         {Class: "1", Score: 1.000063509777},
	} {
		m := must(Load(bytes.NewReader(must(os.ReadFile("testdata/" + name + ".model")))))
		if got := must(m.Predict(t.Context(), graph.Collection{probe}, PredictOptions{}))[0]; got.Class != want.Class || math.Abs(got.Score-want.Score) > 1e-9 {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
