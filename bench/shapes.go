package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A family is the inputs of one shape. Their size, in edges or in graphs, is proportional to one number.
type family struct {
	file string
	size int // of the smaller input
	// Either generate is the arguments of leman generate, with %d for the size, or ends gives the
	// other ends of the edges that vertex v brings.
	generate string
	ends     func(v, size int, random *rand.Rand) []int
	id       string // the format of a vertex's id, with ends; "" is its number
	// classes adds classFile, in which the graphs' two classes alternate.
	classes bool
}

// classFile is a shape's classes, from the folder in which leman runs.
const classFile = "../classes.txt"

var shapes = map[string]family{
	"hubs":      {file: "hubs.txt", size: 10_000, generate: "barabasi-albert --vertices %d --attach 3"},
	"star":      {file: "star.txt", size: 20_000, generate: "star --leaves %d"},
	"wheel":     {file: "wheel.txt", size: 10_000, generate: "wheel --spokes %d"},
	"grid":      {file: "grid.txt", size: 100, generate: "grid --rows 100 --columns %d"},
	"roads":     {file: "roads.txt", size: 10_000, ends: streets},
	"path":      {file: "path.txt", size: 20_000, generate: "path --vertices %d"},
	"core":      {file: "core.txt", size: 10_000, ends: coreAndFringe},
	"bipartite": {file: "bipartite.txt", size: 10_000, ends: buyersAndGoods},
	"text-ids":  {file: "text.txt", size: 50_000, ends: buyersAndGoods, id: "https://example.org/item/%x"},
	"tiny":      {file: "tiny.g6", size: 100_000, generate: "gnp --vertices 7 --probability 0.4 --count %d"},
	"classes":   {file: "set.g6", size: 200, generate: "gnp --vertices 20 --probability 0.2 --count %d", classes: true},
}

// coreAndFringe joins half the pairs of a fixed core, and each other vertex to the core and to any earlier vertex.
func coreAndFringe(v, _ int, random *rand.Rand) []int {
	const core = 60
	if v < core {
		return random.Perm(v)[:v/2]
	}
	return []int{random.IntN(core), random.IntN(v)}
}

// buyersAndGoods joins each vertex to three of a side a tenth as large, of which some are popular.
func buyersAndGoods(_, size int, random *rand.Rand) (goods []int) {
	for range 3 {
		x := random.Float64()
		goods = append(goods, size+int(x*x*float64(size/10)))
	}
	return goods
}

// streets is a lattice 500 wide that has lost a quarter of its edges and gained a few diagonals, so it has
// cycles of every length.
func streets(v, _ int, random *rand.Rand) (ends []int) {
	const width = 500
	for _, street := range []struct {
		step   int
		chance float64
	}{{1, 0.75}, {width, 0.75}, {width + 1, 0.05}} {
		if end := v - street.step; random.Float64() < street.chance && end >= 0 && end%width <= v%width {
			ends = append(ends, end)
		}
	}
	return ends
}

func (f family) edgeList(size int) (text []byte) {
	random, line := rand.New(rand.NewPCG(1, 1)), "%d %d\n"
	if f.id != "" {
		line = f.id + " " + f.id + "\n"
	}
	for v := range size {
		for _, end := range f.ends(v, size, random) {
			text = fmt.Appendf(text, line, v, end)
		}
	}
	return text
}

// path returns the file, from the folder in which leman runs.
func (f family) path() string { return "../" + f.file }

func shapeFolder(name string, times int) string { return fmt.Sprintf("%s-x%d", name, times) }

func alternatingClasses(graphs int) []string {
	return slices.Repeat([]string{"a", "b"}, (graphs+1)/2)[:graphs]
}

// prepareShape writes the named shape at a multiple of its size, and returns the name of its folder.
func (s *session) prepareShape(ctx context.Context, name string, times int) (string, error) {
	f, input := shapes[name], shapeFolder(name, times)
	if s.prepared[input] {
		return input, nil
	}
	s.prepared[input] = true
	folder, size := filepath.Join(s.work, input), f.size*times
	if err := os.Mkdir(folder, 0o700); err != nil {
		return "", err
	}
	if f.classes {
		if err := os.WriteFile(filepath.Join(folder, filepath.Base(classFile)), []byte(strings.Join(alternatingClasses(size), "\n")), 0o600); err != nil {
			return "", err
		}
	}
	if f.ends != nil {
		return input, os.WriteFile(filepath.Join(folder, f.file), f.edgeList(size), 0o600)
	}
	return input, s.generate(ctx, fmt.Sprintf(f.generate, size), filepath.Join(folder, f.file))
}
