package main

import (
	"io/fs"
	"slices"
	"strconv"
)

// A job is one row of the speed targets.
type job struct {
	id, title string
	leman     program
	peers     []program
	inputs    []string
	// The targets are for the fastest peer's time over leman's: its geometric mean on the
	// public graphs, and its least value on any graph.
	typical, worst float64
}

var (
	networks    = []string{"ca-AstroPh", "email-Enron", "wiki-Vote", "facebook", "ca-HepPh"}
	usualInputs = slices.Concat(networks, []string{"hubs", "grid", "core"})
)

func allJobs() []job { return slices.Concat(censusJobs()) }

func censusJobs() []job {
	return []job{
		{"triangles", "Triangles", lemanCliques(3), []program{kClist(3)}, usualInputs, 2, 1.2},
		{"census4", "Census, 4 vertices", lemanCensus(4), []program{graphMiner(), escape(4)}, usualInputs, 4, 2},
		{"census5-scope", "Census, 5 vertices, against SCOPE", lemanCensus(5), []program{scopeFive()}, usualInputs, 10, 3},
		{"census5-escape", "Census, 5 vertices, against ESCAPE", lemanCensus(5), []program{escape(5)}, usualInputs, 20, 5},
		{"cliques5", "5-cliques", lemanCliques(5), []program{kClist(5), pivotScale(5)}, usualInputs, 3, 1.5},
		{"cliques8", "8-cliques", lemanCliques(8), []program{pivotScale(8)}, usualInputs, 2, 1.2},
	}
}

func leman(file string, threads int, read func(fs.FS) (answer, error), command ...string) program {
	step := slices.Concat([]string{"leman"}, command, []string{file, "--threads", strconv.Itoa(threads)})
	return program{name: "leman", steps: [][]string{step}, threads: threads, read: read}
}

func lemanCliques(size int) program {
	return leman(plainList, 1, readLemanCount, "cliques", "--size", strconv.Itoa(size))
}

func lemanCensus(size int) program {
	return leman(plainList, 1, readLemanCensus, "census", "--size", strconv.Itoa(size))
}
