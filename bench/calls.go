package main

import (
	"bytes"
	"context"
	"io"
	"os"

	"github.com/leman-graph/leman/canon"
	"github.com/leman-graph/leman/classify"
	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/explain"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/insig"
	"github.com/leman-graph/leman/kernel"
	"github.com/leman-graph/leman/motif"
	"github.com/leman-graph/leman/pattern"
	"github.com/leman-graph/leman/report"
	"github.com/leman-graph/leman/shard"
	"github.com/leman-graph/leman/wl"
)

// A call does a job through the Go library, on as many threads as GOMAXPROCS allows, and drops the result.
type call func(ctx context.Context, graphs graph.Collection) error

func failure[R any](_ R, err error) error { return err }

func with[O, R any](job func(context.Context, graph.Collection, O) (R, error), options O) call {
	return func(ctx context.Context, graphs graph.Collection) error { return failure(job(ctx, graphs, options)) }
}

// twice does a job on two copies of the input.
func twice(job call) call {
	return func(ctx context.Context, graphs graph.Collection) error { return job(ctx, append(graphs, graphs...)) }
}

func summarize(_ context.Context, graphs graph.Collection) error {
	for _, g := range graphs {
		graph.Summarize(g)
	}
	return nil
}

func firstOfFourShards(ctx context.Context, graphs graph.Collection) error {
	return count.CensusPart(ctx, io.Discard, graphs, shard.Position{Index: 1, Count: 4}, count.CensusOptions{Size: 5})
}

func total(names ...string) call {
	return func(ctx context.Context, graphs graph.Collection) error {
		var patterns []pattern.Pattern
		for _, name := range names {
			patterns = append(patterns, pattern.MustParse(name))
		}
		return failure(count.Total(ctx, graphs, patterns, count.PatternOptions{}))
	}
}

func find(name string) call {
	return func(ctx context.Context, graphs graph.Collection) error {
		return count.Find(ctx, graphs, pattern.MustParse(name), count.FindOptions{}, func(int, []int) bool { return true })
	}
}

func explainHouse(ctx context.Context, graphs graph.Collection) error {
	house := explain.Subject{Parsed: pattern.Numbered(pattern.MustParse("house"), "house")}
	return failure(explain.Explain(ctx, graphs, []explain.Subject{house}, count.PatternOptions{}))
}

func distances(ctx context.Context, graphs graph.Collection) error {
	signatures, err := motif.Describe(ctx, graphs, motif.DistanceOptions{})
	if err != nil {
		return err
	}
	return signatures.Rows(ctx, true, func(int, []float64) error { return nil })
}

func writeReport(ctx context.Context, graphs graph.Collection) error {
	return report.WriteHTML(ctx, io.Discard, graphs, report.Options{Options: motif.Options{Samples: 3}})
}

func compareFirstTwo(ctx context.Context, graphs graph.Collection) error {
	return failure(wl.Compare(ctx, graphs, []wl.Pair{{A: 0, B: 1}}, wl.Options{}))
}

func unique(ctx context.Context, graphs graph.Collection) error {
	return failure(canon.Classes(ctx, graphs, canon.Options{}))
}

var (
	twoRounds = kernel.Options{Rounds: new(2)}
	oneCost   = classify.Options{Kernel: twoRounds, Costs: []float64{1}}
)

func evaluate(ctx context.Context, graphs graph.Collection) error {
	return failure(classify.Evaluate(ctx, graphs, alternatingClasses(len(graphs)), classify.Protocol{}, oneCost))
}

func train(ctx context.Context, graphs graph.Collection) error {
	return failure(classify.Train(ctx, graphs, alternatingClasses(len(graphs)), oneCost))
}

func trainInSig(ctx context.Context, graphs graph.Collection) error {
	return failure(insig.Train(ctx, graphs, pattern.MustParse("triangle"), insig.Options{}))
}

func predictClasses(ctx context.Context, graphs graph.Collection) error {
	saved, err := os.ReadFile(modelFile)
	if err != nil {
		return err
	}
	model, err := classify.Load(bytes.NewReader(saved))
	if err != nil {
		return err
	}
	return failure(model.Predict(ctx, graphs, classify.PredictOptions{}))
}

func predictCounts(ctx context.Context, graphs graph.Collection) error {
	saved, err := os.ReadFile(modelFile)
	if err != nil {
		return err
	}
	model, err := insig.Load(bytes.NewReader(saved))
	if err != nil {
		return err
	}
	return failure(model.Predict(ctx, graphs, insig.PredictOptions{}))
}
