package main

import (
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

// A job is one row of the speed targets.
type job struct {
	id, title string
	leman     program
	peers     []program
	inputs    []string
	// The targets are for the fastest peer's time over leman's: its geometric mean on the
	// public graphs, and its least value on any graph. 0 is no target.
	typical, worst float64
}

var (
	networks    = []string{"ca-AstroPh", "email-Enron", "wiki-Vote", "facebook", "ca-HepPh"}
	usualInputs = slices.Concat(networks, []string{"hubs", "grid", "roads", "core"})
	// smallShapes are for the jobs that would take the peers hours on the usual ones.
	smallShapes = []string{"small-hubs", "small-grid", "small-roads", "small-core"}
)

// A group is the jobs and studies of one part of leman. Its id chooses all but those on request.
type group struct {
	id, title string
	jobs      []job
	studies   []study
}

// growthGroup runs only if it is named.
const growthGroup = "growth"

func groups() []group {
	return []group{
		{"counting", "Counting", slices.Concat(censusJobs(), orbitJobs(), patternJobs()), countingStudies},
		{"refinement", "Refinement", refinementJobs(), refinementStudies},
		{"kernels", "Kernels", kernelJobs(), kernelStudies},
		{"findings", "Motifs", findingJobs(), findingStudies},
		{growthGroup, "Growth", nil, growthStudies},
	}
}

// workIDs returns all that -jobs can name.
func workIDs() (ids []string) {
	for _, g := range groups() {
		ids = append(ids, g.id)
		for _, j := range g.jobs {
			ids = append(ids, j.id)
		}
		for _, st := range g.studies {
			ids = append(ids, st.id)
		}
	}
	return ids
}

// chosenWork returns the groups, with only what those ids name. No ids choose every group but growthGroup.
func chosenWork(ids []string) []group {
	all := groups()
	for i, g := range all {
		whole := slices.Contains(ids, g.id) || len(ids) == 0 && g.id != growthGroup
		all[i].jobs = slices.DeleteFunc(g.jobs, func(j job) bool { return !whole && !slices.Contains(ids, j.id) })
		all[i].studies = slices.DeleteFunc(slices.Clone(g.studies), func(st study) bool {
			return (!whole || st.onRequest) && !slices.Contains(ids, st.id)
		})
	}
	return all
}

// oneTarget returns a job with no target for its worst input. Spaces separate the inputs.
func oneTarget(id, title string, target float64, inputs string, ours program, peers ...program) job {
	return job{id, title, ours, peers, strings.Fields(inputs), target, 0}
}

func censusJobs() []job {
	return []job{
		{"triangles", "Triangles", lemanCliques(3), []program{kClist(3)}, usualInputs, 2, 1.2},
		{"census4", "Census, 4 vertices", lemanCensus(4), []program{graphMiner(), escape(4)}, usualInputs, 4, 2},
		{"census5-scope", "Census, 5 vertices", lemanCensus(5), []program{scopeFive()}, usualInputs, 10, 3},
		{"census5-escape", "Census, 5 vertices", lemanCensus(5), []program{escape(5)}, usualInputs, 20, 5},
		{"cliques5", "5-cliques", lemanCliques(5), []program{kClist(5), pivotScale(5)}, usualInputs, 3, 1.5},
		{"cliques8", "8-cliques", lemanCliques(8), []program{pivotScale(8)}, usualInputs, 2, 1.2},
	}
}

func orbitJobs() []job {
	edgeInputs := slices.Concat([]string{"HPRD", "email-Eu-core"}, smallShapes)
	return []job{
		{"orbits15", "15 vertex orbits", lemanOrbits(4), []program{evoke(4), orca("node", 4)}, usualInputs, 5, 3},
		{"orbits73", "73 vertex orbits", lemanOrbits(5), []program{scopeFive()}, usualInputs, 6, 2},
		{"orbits68", "68 edge orbits", lemanEdgeOrbits(5), []program{orca("edge", 5)}, edgeInputs, 50, 15},
	}
}

func patternJobs() []job {
	one := func(id, title string, p rootedPattern, public []string, typical, worst float64) job {
		ours := leman(plainList, 1, readLemanCount, "count", "-p", p.edges)
		return job{id, title, ours, []program{scope(p)}, slices.Concat(public, smallShapes), typical, worst}
	}
	three, hprd := networks[:3], []string{"HPRD"}
	return []job{
		one("house", "House", rootedPattern{"0-1 1-2 2-3 3-0 0-4 1-4", 4, 1}, three, 10, 3),
		one("cycle6", "6-cycle", rootedPattern{"0-1 1-2 2-3 3-4 4-5 5-0", 0, 6}, slices.Concat(three, hprd), 4, 2),
		one("prism", "Prism", rootedPattern{"0-1 1-2 2-0 3-4 4-5 5-3 0-3 1-4 2-5", 0, 6}, hprd, 4, 2),
		one("cycle7", "7-cycle", rootedPattern{"0-1 1-2 2-3 3-4 4-5 5-6 6-0", 0, 7}, hprd, 4, 2),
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

func lemanOrbits(size int) program {
	return leman(plainList, 1, readInducedOrbits(stdoutFile, size), "orbits", "--size", strconv.Itoa(size), "--format", "orca")
}

func lemanEdgeOrbits(size int) program {
	return leman(plainList, 1, readTableDigest(stdoutFile), "orbits", "--size", strconv.Itoa(size), "--per", "edge", "--format", "orca")
}
