package main

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
)

func folderWith(name, text string) fstest.MapFS { return fstest.MapFS{name: {Data: []byte(text)}} }

func checkRead(t *testing.T, p program, folder fstest.MapFS, want string) {
	t.Helper()
	got, err := p.read(folder)
	if err != nil || fmt.Sprint(got.copies) != want {
		t.Errorf("%s: got %v and error %v, want %s", p.name, got.copies, err, want)
	}
}

func TestReadingOneCount(t *testing.T) {
	checkRead(t, kClist(5), folderWith(stdoutFile, "Number of edges = 9\nNumber of 5-cliques: 11\n"), "map[0:11]")
	checkRead(t, pivotScale(8), folderWith(stdoutFile, "Total Time: 0.1\nk:    8       234967650392536\n"), "map[0:234967650392536]")
	const huge = "340282366920938463463374607431768211457"
	checkRead(t, lemanCliques(3), folderWith(stdoutFile, "graph\tsize\tcount\tmore\ng\t3\t"+huge+"\t0\n"), "map[0:"+huge+"]")
}

func TestReadingACensus(t *testing.T) {
	text := "graph\tedges\tinduced\tnon_induced\ng\t0-1\t7\t7\ng\t0-2 1-2\t1\t4\ng\t3-0 3-1 3-2\t0\t9\n"
	checkRead(t, lemanCensus(4), folderWith(stdoutFile, text), "map[0:7 1:4 4:9]")

	// One K4 and two more induced paths: K4 holds 12 paths, 4 claws, 3 cycles, 12 paws and 6 diamonds.
	text = "pattern 0: 0\npattern 1: 2\npattern 2: 0\npattern 3: 0\npattern 4: 0\npattern 5: 1\n"
	checkRead(t, graphMiner(), folderWith(stdoutFile, text), "map[3:14 4:4 5:3 6:12 7:6 8:1]")

	text = "4\n12\n" + strings.ReplaceAll("4 12 12 4 1 6 3 12 4 4 12 12 3 6 1 ", " ", ".000000\n")
	checkRead(t, escape(4), folderWith("out.txt", text), "map[1:12 2:4 3:12 4:4 5:3 6:12 7:6 8:1]")
}

func TestReadingOrbitFiles(t *testing.T) {
	folder, want := fstest.MapFS{}, counts{}
	for g, pattern := range graphlets {
		folder[strconv.Itoa(pattern.orbit)+".txt"] = &fstest.MapFile{Data: []byte(strings.Repeat(fmt.Sprintln(g), pattern.members))}
		want[g] = big.NewInt(int64(g))
	}
	checkRead(t, scopeFive(), folder, fmt.Sprint(want))
	folder["72.txt"].Data = []byte("4\n")
	if _, err := scopeFive().read(folder); err == nil {
		t.Error("four vertices made up a 5-clique")
	}
}

func TestOrbitTablesAgree(t *testing.T) {
	// Each vertex of K4: what is induced, and what is only contained.
	const induced, contained = "3 0 0 3 0 0 0 0 0 0 0 0 0 0 1\n", "3 6 3 3 6 6 3 1 3 3 6 3 3 3 1\n"
	ours, err := lemanOrbits(4).read(folderWith(stdoutFile, strings.Repeat(induced, 4)))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		peer  program
		row   string
		agree bool
	}{
		{orca("node", 4), induced, true},
		{orca("node", 4), strings.ReplaceAll(induced, " ", "\t"), true},
		{orca("node", 4), contained, false},
		{evoke(4), contained, true},
		{evoke(4), induced, false},
	} {
		theirs, err := c.peer.read(folderWith(orbitFile, strings.Repeat(c.row, 4)))
		if err != nil || (difference(ours, theirs) == nil) != c.agree {
			t.Errorf("%s with rows %q: error %v, difference %v", c.peer.name, c.row, err, difference(ours, theirs))
		}
	}
}

func TestScopeQuery(t *testing.T) {
	p := scope(rootedPattern{"0-1 1-2", 2, 2})
	if got, want := p.files["query.txt"], "3 2\n0 1\n1 2\n1 2\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	checkRead(t, p, folderWith("count.txt", "3\n0\n5\n"), "map[0:4]")
}

func TestBrokenOutputIsAnError(t *testing.T) {
	jobs, _ := flatWork(nil)
	for _, j := range jobs {
		for _, p := range append([]program{j.leman}, j.peers...) {
			for _, text := range []string{"", "count\tedges\tnon_induced\nmany\t0-9\t1\n"} {
				folder := fstest.MapFS{}
				for _, name := range []string{stdoutFile, "out.txt", "orbits.txt", "count.txt"} {
					folder[name] = &fstest.MapFile{Data: []byte(text)}
				}
				if _, err := p.read(folder); err == nil {
					t.Errorf("%s: %s accepted %q", j.id, p.name, text)
				}
			}
		}
	}
}

func TestGraphletsAreDistinctAndInOrderOfSize(t *testing.T) {
	lines := map[int]bool{}
	for s, g := range graphletNumbers() {
		if size := s.vertices(); g < firstOfSize[size] || g >= firstOfSize[size+1] {
			t.Errorf("graphlet %d has %d vertices", g, size)
		}
		lines[graphlets[g].escapeLine] = true
	}
	if len(lines) != 30 {
		t.Errorf("%d distinct graphlets, want 30", len(lines))
	}
	spanning := new(big.Int)
	for _, copies := range nonInduced(counts{29: big.NewInt(1)}) {
		spanning.Add(spanning, copies)
	}
	if spanning.Int64() != 728 {
		t.Errorf("%v connected labelled graphs on five vertices, want 728", spanning)
	}
}

func TestDifference(t *testing.T) {
	one := func(x int64) counts { return counts{0: big.NewInt(x)} }
	for name, c := range map[string]struct {
		leman, peer answer
		agree       bool
	}{
		"equal":            {answer{copies: one(5)}, answer{copies: one(5)}, true},
		"unequal":          {answer{copies: one(5)}, answer{copies: one(6)}, false},
		"unknown to leman": {answer{}, answer{copies: one(0)}, false},
		"nothing shared":   {answer{copies: one(5)}, answer{cells: "a"}, false},
		"equal tables":     {answer{cells: "a"}, answer{cells: "a"}, true},
		"unequal tables":   {answer{copies: one(5), cells: "a"}, answer{copies: one(5), cells: "b"}, false},
		"rounded":          {answer{copies: one(1<<60 + 9)}, answer{copies: one(1 << 60), rounded: true}, true},
		"past rounding":    {answer{copies: one(1<<60 + 1<<20)}, answer{copies: one(1 << 60), rounded: true}, false},
		"small and off":    {answer{copies: one(1<<52 + 1)}, answer{copies: one(1 << 52), rounded: true}, false},
		"large and off":    {answer{copies: one(1<<60 + 9)}, answer{copies: one(1 << 60)}, false},
	} {
		if err := difference(c.leman, c.peer); (err == nil) != c.agree {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func flatWork(ids []string) (jobs []job, studies []study) {
	for _, g := range chosenWork(ids) {
		jobs, studies = append(jobs, g.jobs...), append(studies, g.studies...)
	}
	return jobs, studies
}
