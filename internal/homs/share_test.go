package homs

import (
	"slices"
	"testing"

	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/wide"
	"github.com/leman-graph/leman/pattern"
)

func TestSharesAddUp(t *testing.T) {
	rng := oracle.Seeded(2)
	f := newFixture(oracle.Random(rng, 6, 0.85), oracle.Random(rng, 9, 0.35))
	patterns := slices.Clone(pattern.Connected(5))
	for _, text := range []string{
		"r-s r-t t-a s-b a-b a-x b-x a-y b-y x-y", // the costliest piece hangs on an edge
		"r-s s-a s-b s-c a-b b-c a-c",             // on a vertex
		"r-s r-a r-b a-b s-c s-d c-d",             // and twice
	} {
		patterns = append(patterns, pattern.MustParse(text))
	}
	dividedAPiece := false
	for i, p := range patterns {
		p = rootedAt(p, p.Edges()[0].From, p.Edges()[0].To)
		for roots := range 3 {
			want, rows, shares := f.expected(p, roots), tally.Level(roots).Rows(f.Edges), 2+i%4
			got := tally.Table{Up: wide.Make(1, rows), Down: wide.Make(1, rows)}
			_ = parallel.Run(t.Context(), 2, nil, func(job *parallel.Job) {
				for index := range shares {
					// The direction of a step follows the tables, and so may differ between shares.
					how := tuning{alwaysPush: index == 0, alwaysPull: index == 1, hubDegree: i % 3 * 2, peaks: i%6 == 0}
					part := count(job.Sharing(&parallel.Share{Index: index, Count: shares}), f.Attributed, p, roots, 1, how)
					got.Up.AddScaled(part.Up, 1)
					got.Down.AddScaled(part.Down, 1)
				}
			})
			if !sameColumn(got.Up, want.Up) || !sameColumn(got.Down, want.Down) {
				t.Errorf("%v with %d roots: got %v, want %v", p, roots, got, want)
			}
			program := newProgram(NewProfile(f.Attributed), p, roots, tuning{oriented: true})
			dividedAPiece = dividedAPiece || program.costliestLinear() < len(program.stages)-1
		}
	}
	if !dividedAPiece {
		t.Error("only cores were divided")
	}
}
