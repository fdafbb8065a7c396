package insig

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/neural"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/pattern"
)

// A Training is the result of [Train].
type Training struct {
	Model *Model
	// Scores has the splits "train", "validation" and "test", of the given graphs alone.
	// With [Options.Baselines], "test-untrained" and "test-unpruned" follow.
	Scores []Score
	// Curves has one for each network, in the order of training.
	Curves []Curve
}

// Train learns to count a pattern. The first eight tenths of the graphs train the model, the next
// tenth decides when to stop, and the last is only scored. It ignores direction. The same graphs and
// options give the same model, on any number of threads.
func Train(ctx context.Context, graphs graph.Collection, p pattern.Pattern, options Options) (*Training, error) {
	pl, err := options.plan(p)
	if err != nil {
		return nil, err
	}
	held := (len(graphs) + 5) / 10
	test := len(graphs) - held
	splits := [3]graph.Collection{graphs[:test-held], graphs[test-held : test], graphs[test:]}
	if len(graphs) == 0 || held == 0 && pl.recipe.generated == 0 {
		return nil, errors.New("too few graphs to hold some out for validation; give at least 5, or let the default preset generate some")
	}
	t := &trainer{plan: pl, ctx: ctx, options: options, rng: rand.New(rand.NewPCG(options.Seed, 0))}
	var generated [2]graph.Collection
	for i := range generated {
		if generated[i], err = randomGraphs(ctx, t.rng, pl.recipe.generated, p.NumVertices(), pl.model.content.Labels); err != nil {
			return nil, err
		}
		t.graphs[i] = slices.Concat(generated[i], pl.recipe.chooseGraphs(t.rng, splits[i]))
	}
	pl.model.content.Trained = rangeOf(t.graphs[0]...)
	pl.model.content.Validated = rangeOf(slices.Concat(splits[1], generated[1])...)
	stopped := parallel.Run(ctx, 1, nil, func(job *parallel.Job) {
		t.job = job
		err = t.trainAll()
	})
	if err = cmp.Or(stopped, err); err != nil {
		return nil, err
	}
	scores, err := t.scores(splits, generated[1])
	if err != nil {
		return nil, err
	}
	return &Training{Model: pl.model, Scores: scores, Curves: t.curves}, nil
}

// A trainer fits a plan's networks one after another, each on what the earlier ones make of the graphs.
type trainer struct {
	*plan
	ctx     context.Context
	options Options
	job     *parallel.Job
	rng     *rand.Rand
	graphs  [2]graph.Collection // for training and for validation
	curves  []Curve
}

func (t *trainer) counting() count.Options {
	return count.Options{Threads: t.options.Threads, Progress: t.options.Progress}
}

func (t *trainer) trainAll() (err error) {
	var counts [2]*count.Matrix
	for split, graphs := range t.graphs {
		if counts[split], err = t.exactTotals(graphs); err != nil {
			return err
		}
	}
	if !hasCopies(counts[0]) {
		return errors.New("no training graph has a copy of the pattern, so nothing can be learned; give other graphs, or let the default preset generate some")
	}
	for i := range t.goals {
		var lessons [2]lesson
		for split, graphs := range t.graphs {
			if lessons[split], err = t.lesson(t.goals[i], graphs); err != nil {
				return err
			}
		}
		t.trainCounter(i, lessons)
	}
	return t.trainGamma(counts)
}

func hasCopies(counts *count.Matrix) bool {
	graphs, _ := counts.Dims()
	for g := range graphs {
		if !counts.At(g, 0).IsZero() {
			return true
		}
	}
	return false
}

// lesson marks the vertices at random, so that a counter is right for any marks that it may meet.
func (t *trainer) lesson(g goal, graphs graph.Collection) (l lesson, err error) {
	if l.host, err = newHost(graphs, nil); err != nil {
		return l, err
	}
	for v := range l.host.marks {
		l.host.marks[v] = marks(t.rng.Uint32()) & g.rooted.allNeeds()
	}
	l.roots = t.recipe.chooseRoots(t.rng, graphs)
	l.local, err = exactLocal(t.ctx, g, graphs, l.host, t.counting())
	return l, err
}

func (t *trainer) trainCounter(i int, lessons [2]lesson) {
	w := newWorker(t.job, t.model.content.Counters)
	r := &w.runners[i]
	if r.prune != nil {
		data := gather(t, r, lessons, func(c *collector[neural.Ball], _ float64) {
			ball := r.ball.rooted()
			addBall(c, ball, t.goals[i].keeps(ball))
		})
		fit(t, Curve{Counter: r.Name, Stage: PatternStage}, r.prune, data)
	}
	if r.count != nil {
		data := gather(t, r, lessons, func(c *collector[neural.Ball], local float64) { addBall(c, r.pruned(), []float64{local}) })
		fit(t, Curve{Counter: r.Name, Stage: LocalStage}, r.count, data)
	} else {
		data := gather(t, r, lessons, func(c *collector[[]float64], local float64) { addSums(c, w.fragmentSums(r), local) })
		fit(t, Curve{Counter: r.Name, Stage: JoinStage}, r.join, data)
	}
}

// gather calls add for each chosen root, with its true count, once r holds its ball.
func gather[X any](t *trainer, r *runner, lessons [2]lesson, add func(c *collector[X], local float64)) (data [2]neural.Data[X]) {
	for split, l := range lessons {
		c := newCollector[X](t.recipe)
		for done, roots := range l.roots {
			t.report("examples of "+r.Name, done, len(l.roots))
			for _, root := range roots {
				if t.job.Stopped() {
					return data
				}
				if c.skips(len(l.host.neighbors(root))) {
					continue
				}
				if r.ball.extract(l.host, root, r.Radius, 0, r.Mark, true); !c.skips(len(r.ball.marks) + len(r.ball.lists)/2) {
					add(c, l.local[root])
				}
			}
			c.endGraph()
		}
		data[split] = c.data
	}
	return data
}

func (t *trainer) trainGamma(counts [2]*count.Matrix) error {
	var data [2]neural.Data[[]float64]
	for split, graphs := range t.graphs {
		c := newCollector[[]float64](t.recipe)
		for i, g := range graphs {
			if t.report("examples of the global count", i, len(graphs)); c.skips(g.NumVertices() + g.NumEdges()) {
				continue
			}
			estimates, err := t.model.Predict(t.ctx, graphs[i:i+1], PredictOptions{Threads: t.options.Threads})
			if err != nil {
				return err
			}
			addSums(c, []float64{estimates[0].localSum()}, counts[split].At(i, 0).Float64())
			c.endGraph()
		}
		data[split] = c.data
	}
	fit(t, Curve{Counter: t.model.pattern.Name(), Stage: GlobalStage}, t.model.content.Gamma.network(), data)
	return nil
}

func (t *trainer) report(stage string, done, total int) {
	if t.options.Progress != nil {
		t.options.Progress(stage, done, total)
	}
}

// fit trains one network, and adds its curve.
func fit[X any](t *trainer, curve Curve, network neural.Network[X], data [2]neural.Data[X]) {
	loss, goal, schedule := neural.MAE, t.recipe.enough, t.recipe.schedule
	if curve.Stage == PatternStage {
		loss, goal = neural.BCE, schedule.Goal
	}
	var best *neural.Fit[X]
	var weights []float64
	for attempt := 0; attempt < t.recipe.attempts && (best == nil || best.Least >= goal); attempt++ {
		f := &neural.Fit[X]{Network: network, Loss: loss, Training: data[0], Validation: data[1], Stopped: t.job.Stopped}
		f.Recorded = func() { t.report(curve.title(), min(len(f.Curve)-1, schedule.Epochs), schedule.Epochs) }
		network.Randomize(t.rng)
		if f.Adam(schedule, t.rng); t.recipe.polished && curve.Stage != PatternStage {
			f.Polish()
		}
		if best == nil || f.Least < best.Least {
			best, weights = f, slices.Clone(network.Weights())
		}
	}
	copy(network.Weights(), weights)
	curve.Points = best.Curve
	t.curves = append(t.curves, curve)
}
