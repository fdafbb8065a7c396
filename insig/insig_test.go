package insig_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/leman-graph/leman/generate"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/insig"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/internal/reference"
	"github.com/leman-graph/leman/pattern"
)

func drawn(t *testing.T, model generate.Model, number int) (graphs graph.Collection) {
	t.Helper()
	for g, err := range model.Graphs(t.Context(), 1, number) {
		if err != nil {
			t.Fatal(err)
		}
		graphs = append(graphs, g)
	}
	return graphs
}

func train(t *testing.T, graphs graph.Collection, text string, options insig.Options) *insig.Training {
	t.Helper()
	training, err := insig.Train(t.Context(), graphs, pattern.MustParse(text), options)
	if err != nil {
		t.Fatal(err)
	}
	return training
}

func predict(t *testing.T, m *insig.Model, graphs ...*graph.Graph) []insig.Estimate {
	t.Helper()
	estimates, err := m.Predict(t.Context(), graphs, insig.PredictOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return estimates
}

func saved(t *testing.T, m *insig.Model) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := m.Save(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// The models see no graph of more than 12 vertices.
func TestModelsAgreeWithBruteForceBeyondTheirRange(t *testing.T) {
	graphs := drawn(t, generate.GNP(8, 0.4), 10)
	for text, induced := range map[string]bool{
		"vertex": false, "triangle": true, "star:3": false, "diamond": false, "clique:5": false, "cycle:4": false, "cycle:5": false,
		"paw": true, "path:4": true, "bowtie": false, "a:C-b:N b-c:C c-d": false, "a:C-b:N b-c": true, "a:C-b:N b-c:N c-a": false,
	} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			model, rng := train(t, graphs, text, insig.Options{Induced: induced}).Model, oracle.Seeded(2)
			mode := oracle.Copies
			if induced {
				mode = oracle.InducedCopies
			}
			want := bridge.FromPattern(model.Role().Pattern)
			for _, density := range []float64{0.15, 0.4, 0.8} {
				host := oracle.Random(rng, 17, density).WithRandomLabels(rng, []string{"N", "O", "C"}, nil)
				got := predict(t, model, bridge.Graph(host))[0]
				if copies := oracle.Count(want, host, mode); got.Copies != float64(copies) || got.InRange {
					t.Errorf("%v copies and in range %v, want %d in %v", got.Copies, got.InRange, copies, host)
				}
				for v, copies := range oracle.PerVertex(want, host, mode, model.Role().Roots[0]) {
					if got.Vertices[v] != float64(copies) {
						t.Fatalf("%v copies at vertex %d, want %d in %v", got.Vertices[v], v, copies, host)
					}
				}
			}
		})
	}
}

// Balls of up to 64 vertices are held in words, and larger ones in lists. These have both kinds.
func TestLargeBallsAgreeWithBruteForce(t *testing.T) {
	graphs, rng := drawn(t, generate.GNP(8, 0.4), 10), oracle.Seeded(3)
	host := oracle.Random(rng, 80, 0.04).WithRandomLabels(rng, []string{"C", "N"}, nil)
	for v := 1; v < 70; v++ {
		host.Add(0, v)
	}
	for _, text := range []string{"cycle:4", "paw", "cycle:6", "a:C-b:N b-c:C c-d"} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			model := train(t, graphs, text, insig.Options{}).Model
			got := predict(t, model, bridge.Graph(host))[0]
			for v, copies := range oracle.PerVertex(bridge.FromPattern(model.Role().Pattern), host, oracle.Copies, model.Role().Roots[0]) {
				if got.Vertices[v] != float64(copies) {
					t.Errorf("%v copies at vertex %d, want %d", got.Vertices[v], v, copies)
				}
			}
		})
	}
}

func TestStarsExtrapolateToAHub(t *testing.T) {
	const d = 3000
	model := train(t, drawn(t, generate.GNP(8, 0.4), 10), "star:3", insig.Options{}).Model
	if got := predict(t, model, drawn(t, generate.Wheel(d), 1)...)[0].Copies; got != d*(d-1)*(d-2)/6+d {
		t.Errorf("%v 3-stars in a wheel", got)
	}
}

func TestTwinsKeepTheirLabelsApart(t *testing.T) {
	model := train(t, drawn(t, generate.GNP(8, 0.4), 10), "a:C-b b-c c-d:N d-a", insig.Options{}).Model
	host := bridge.FromGraph(drawn(t, generate.CompleteBipartite(4, 9), 1)[0]).WithRandomLabels(oracle.Seeded(1), []string{"C", "N"}, nil)
	got := predict(t, model, bridge.Graph(host))[0]
	for v, copies := range oracle.PerVertex(bridge.FromPattern(model.Role().Pattern), host, oracle.Copies, model.Role().Roots[0]) {
		if got.Vertices[v] != float64(copies) {
			t.Errorf("%v copies at vertex %d, want %d", got.Vertices[v], v, copies)
		}
	}
}

func TestTable4(t *testing.T) {
	read, err := graphio.ReadFiles(t.Context(), []string{reference.Path(t, "data/wl/counting5000.g6")}, graphio.Options{})
	if err != nil {
		t.Fatal(err)
	}
	expected := reference.Rows(t, "expected/counting5000.tsv")
	for column, text := range map[string]string{
		"triangle": "triangle", "2star": "star:2", "3star": "star:3", "chordal": "diamond", "K4": "clique:4", "C4": "cycle:4", "tailed": "paw",
	} {
		t.Run(column, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(5) {
				training := train(t, read.Graphs, text, insig.Options{Seed: 1 + seed})
				if s := training.Scores[2]; s != (insig.Score{Split: "test", Graphs: 500, Exact: 500}) || training.Model.Parameters() > 268 {
					t.Errorf("seed %d scores %+v with %d parameters", 1+seed, s, training.Model.Parameters())
				}
				for i, e := range predict(t, training.Model, read.Graphs[4500:]...) {
					if want := expected[4500+i]["sub_"+column]; fmt.Sprint(e.Copies) != want {
						t.Fatalf("seed %d gives graph %d %v copies, want %s", 1+seed, 4500+i, e.Copies, want)
					}
				}
			}
		})
	}
}

func TestEveryStageIsLearnedAndNeeded(t *testing.T) {
	graphs := drawn(t, generate.GNP(10, 0.4), 200)
	for _, options := range []insig.Options{{}, {Preset: insig.Paper, LearningRate: 0.003}} {
		options.Baselines = true
		training := train(t, graphs, "triangle", options)
		if s := training.Scores; s[0].Graphs != 160 || s[1].Graphs != 20 || s[2].Exact != 20 || s[3].Exact > 5 || s[4].Exact > 5 {
			t.Errorf("preset %q scores %+v", options.Preset, s)
		}
		for i, stage := range []insig.Stage{insig.PatternStage, insig.LocalStage, insig.GlobalStage} {
			curve := training.Curves[i]
			least := curve.Points[0].Validation
			for _, p := range curve.Points {
				if !p.Polished {
					least = min(least, p.Validation)
				}
			}
			if curve.Stage != stage || least > curve.Points[0].Validation/10 {
				t.Errorf("preset %q: Adam took %s from %v to %v", options.Preset, curve.Stage, curve.Points[0].Validation, least)
			}
		}
	}
}

func TestTheTestSplitDoesNotShapeTheModel(t *testing.T) {
	graphs := drawn(t, generate.GNP(9, 0.4), 20)
	want := saved(t, train(t, graphs, "paw", insig.Options{Seed: 3}).Model)
	copy(graphs[18:], drawn(t, generate.Complete(15), 2))
	if !bytes.Equal(saved(t, train(t, graphs, "paw", insig.Options{Seed: 3}).Model), want) {
		t.Error("the model changed")
	}
}

func TestSeedAloneDecidesOnAnyThreads(t *testing.T) {
	graphs := drawn(t, generate.GNP(9, 0.4), 20)
	file := func(seed uint64, threads int) []byte {
		return saved(t, train(t, graphs, "clique:4", insig.Options{Seed: seed, Epochs: 2, PredictOptions: insig.PredictOptions{Threads: threads}}).Model)
	}
	if want := file(1, 1); !bytes.Equal(file(1, 3), want) || bytes.Equal(file(2, 1), want) {
		t.Error("the model depends on the threads, or not on the seed")
	}
}

func TestAPoorModelSaysSo(t *testing.T) {
	training := train(t, drawn(t, generate.GNP(10, 0.5), 50), "diamond", insig.Options{Preset: insig.Paper, Epochs: 1})
	if s := training.Model.Validation(); s.Graphs != 5 || s.Share() == 1 || s.MAE() == 0 || training.Scores[2].MAE() == 0 {
		t.Errorf("validation %+v, and scores %+v", s, training.Scores)
	}
}

func TestRange(t *testing.T) {
	model := train(t, drawn(t, generate.Regular(20, 4), 10), "edge", insig.Options{OwnGraphsOnly: true}).Model
	for want, models := range map[bool][]generate.Model{
		true:  {generate.WattsStrogatz(20, 4, 0)},
		false: {generate.Regular(21, 4), generate.Regular(20, 3), generate.GNM(20, 40), {}},
	} {
		for _, m := range models {
			if g := drawn(t, m, 1)[0]; predict(t, model, g)[0].InRange != want {
				t.Errorf("in range is not %v for %d vertices and %d edges", want, g.NumVertices(), g.NumEdges())
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, reason := range map[string]string{
		"a>b": "arcs", "a-[x]-b": "edge labels", "a-b c-d": "not connected", "star:8": "9 vertices", "cycle:8": "too many",
	} {
		if err := (insig.Options{}).Check(pattern.MustParse(text)); !errors.Is(err, insig.ErrUnsupported) || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: %v", text, err)
		}
	}
	graphs, edge := drawn(t, generate.Path(3), 4), pattern.MustParse("edge")
	for reason, options := range map[string]insig.Options{
		"preset": {Preset: "x"}, "epochs": {Epochs: -1}, "rate": {LearningRate: 2}, "too few": {Preset: insig.Paper},
	} {
		if _, err := insig.Train(t.Context(), graphs, edge, options); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%+v: %v", options, err)
		}
	}
	_, err := insig.Train(t.Context(), drawn(t, generate.Path(3), 10), pattern.MustParse("triangle"), insig.Options{OwnGraphsOnly: true})
	if err == nil || !strings.Contains(err.Error(), "no training graph has a copy") {
		t.Errorf("without copies: %v", err)
	}
	if _, err := new(insig.Model).Predict(t.Context(), graphs, insig.PredictOptions{}); err == nil {
		t.Error("an empty model predicts")
	}
}

func TestCancelAtAnyStage(t *testing.T) {
	graphs := drawn(t, generate.GNP(9, 0.4), 10)
	for _, stage := range []string{"examples", "pattern", "local count", "alpha", "global count"} {
		ctx, cancel := context.WithCancel(t.Context())
		var options insig.Options
		options.Progress = func(now string, _, _ int) {
			if strings.Contains(now, stage) {
				cancel()
			}
		}
		if _, err := insig.Train(ctx, graphs, pattern.MustParse("clique:4"), options); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", stage, err)
		}
		cancel()
	}
}

func TestCurvesKeepLabelsAsText(t *testing.T) {
	var picture bytes.Buffer
	if err := train(t, drawn(t, generate.Path(3), 1), `a:"<b>"-b`, insig.Options{Epochs: 1}).WriteCurves(&picture); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Title string   `xml:"title"`
		Lines []string `xml:"polyline"`
	}
	if err := xml.Unmarshal(picture.Bytes(), &svg); err != nil || !strings.Contains(svg.Title, "<b>") || len(svg.Lines) != 6 {
		t.Errorf("%v: %+v", err, svg)
	}
}
