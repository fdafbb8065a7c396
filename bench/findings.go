package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/leman-graph/leman/pattern"
)

func findingJobs() []job {
	census := leman(arcList, 1, readDirectedCounts(4, "induced"), "census", "--directed", "--size", "4")
	motifs := func(size int) job {
		const samples, swaps = "1000", "10"
		k := strconv.Itoa(size)
		ours := leman(arcList, 1, readDirectedCounts(size, "count"), "motifs", "--directed", "--size", k, "--samples", samples, "--swaps", swaps)
		return oneTarget("motifs"+k, "1,000 directed samples, "+k+" vertices", 5, "E-coli", ours, igraph("motifs", size, samples, swaps))
	}
	return []job{
		oneTarget("directed", "Directed census, 4 vertices", 20, "email-arcs", census, igraph("census", 4)),
		oneTarget("directed-shapes", "Directed census, other shapes", 0, "small-hubs-arcs grid-arcs small-core-arcs", census, igraph("census", 4)),
		motifs(3), motifs(4),
	}
}

var findingStudies = []study{
	{
		id: "directed-scale", title: "Directed census of larger graphs", threads: true,
		commands: []string{"census --directed"}, inputs: []string{"hubs-arcs", "core-arcs", "arcs-1M"},
	},
	{
		id: "samples", title: "Samples of larger graphs", threads: true,
		commands: []string{"motifs --directed --samples 4"}, inputs: []string{"arcs-1M"},
	},
	{
		id: "many-samples", title: "Many samples", threads: true,
		commands: []string{"motifs --directed --samples 100", "motifs --samples 100"}, inputs: []string{"email-arcs"},
	},
	{
		id: "distances", title: "Distances of 5,000 graphs", threads: true,
		commands: []string{"distance --matrix -o d.npy"}, inputs: []string{"counting5000"},
	},
}

func igraph(task string, size int, more ...string) program {
	step := append([]string{"igraph", task, arcList, strconv.Itoa(size)}, more...)
	return program{name: "igraph", steps: [][]string{step}, reportsTime: true, read: readDirectedCounts(size, "count")}
}

// readDirectedCounts reads a table that has the arcs of each pattern in the column "edges".
func readDirectedCounts(size int, column string) func(fs.FS) (answer, error) {
	return func(folder fs.FS) (answer, error) {
		rows, err := readColumns(folder, "edges", column)
		byName := map[string]string{}
		for _, row := range rows {
			parsed, err := pattern.Parse(row[0])
			if err != nil {
				return answer{}, err
			}
			if p := parsed[0].Pattern; p.NumVertices() == size {
				byName[p.Name()] = row[1]
			}
		}
		if len(byName) == 0 {
			return answer{}, errors.Join(err, fmt.Errorf("no pattern of %d vertices", size))
		}
		a := oneCount(len(byName))
		for _, name := range slices.Sorted(maps.Keys(byName)) {
			a.cells += name + "=" + byName[name] + "\n"
		}
		return a, nil
	}
}

// writeArcs copies a list of arcs without loops and repeats. If orient is set, each is an edge
// instead, which becomes an arc one way, the other way or both, at random.
func writeArcs(source, destination string, orient bool) error {
	text, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	var list []byte
	seen, random := map[[2]string]bool{}, rand.New(rand.NewPCG(1, 1))
	for line := range strings.Lines(string(text)) {
		ends := strings.Fields(line)
		if len(ends) < 2 || ends[0][0] == '#' || ends[0] == ends[1] {
			continue
		}
		ways := 1
		if orient {
			ways += random.IntN(3)
		}
		for way, arc := range [][2]string{{ends[0], ends[1]}, {ends[1], ends[0]}} {
			if ways>>way&1 == 1 && !seen[arc] {
				seen[arc], list = true, fmt.Appendln(list, arc[0], arc[1])
			}
		}
	}
	return os.WriteFile(destination, list, 0o600)
}
