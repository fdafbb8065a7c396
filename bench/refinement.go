package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"
)

func refinementJobs() []job {
	pairColors := leman(plainList, 1, readLemanPartition("color"), "colors", "-k", "2")
	return []job{
		oneTarget("refine", "Stable 1-WL, refinement alone", 2, "random-1M", library("refinement"), dejavu()),
		oneTarget("refine-colors", "Stable 1-WL, with adjacency lists and 128-bit colours", 0, "random-1M", library("colors"), dejavu()),
		oneTarget("hashes", "WL hashes, 5 rounds", 40, "NCI1", leman(dataSetFolder, 1, readLemanPartition("hash"), "hash", "--rounds", "5"), networkx(5)),
		oneTarget("wl2", "2-WL", 5, "cubic-500", pairColors, stabilization()),
		oneTarget("wl2-grid", "2-WL", 0, "grid-500", pairColors, stabilization()),
		oneTarget("unique", "Isomorphism classes", 2, "sr351668", leman(inputs["sr351668"].lemanPath(), 1, readLemanPartition("class"), "unique"), shortg("sr351668")),
	}
}

var refinementStudies = []study{
	{
		id: "path", title: "Stable 1-WL on a path of a million vertices", limit: time.Second,
		commands: []string{"hash"}, inputs: []string{"path-1M"},
	},
	{
		id: "brec", title: "Local 2-WL on BREC's 400 pairs", limit: 1800 * time.Millisecond, pairs: true,
		commands: []string{"compare --pairs --method local -k 2 -r 2"}, inputs: []string{"BREC"},
	},
	{
		id: "local", title: "Local k-WL at bounded degree",
		commands: []string{"hash --method local -k 1 -r 2", "hash --method local -k 2 -r 2"},
		inputs:   []string{"lattice-10k", "lattice-100k", "lattice-1M", "cubic-10k", "cubic-100k", "cubic-1M"},
	},
	{
		id: "layer", title: "Layer against Local",
		commands: []string{"hash --method local -k 2 -r 4", "hash --method layer -k 2 -r 4"},
		inputs:   []string{"cubic-10k", "quartic-500", "grid-500"},
	},
	{
		id: "layer3", title: "Layer against Local, where tuples are most of the memory",
		commands: []string{"hash --method local -k 3 -r 4", "hash --method layer -k 3 -r 4"}, inputs: []string{"ring-200"},
	},
	{
		id: "brec-methods", title: "Each method on BREC's 400 pairs", pairs: true, onRequest: true,
		commands: brecCommands(), inputs: []string{"BREC"},
	},
}

func brecCommands() (commands []string) {
	add := func(format string, ks ...int) {
		for _, k := range ks {
			commands = append(commands, fmt.Sprintf("compare --pairs --method "+format, k))
		}
	}
	add("wl -k %d", 1, 2, 3)
	for _, method := range []string{"local", "layer"} {
		add(method+" -k 1 -r %d", 1, 2, 4)
		add(method+" -k 2 -r %d", 1, 2, 4)
	}
	add("layer -k %d -r 4 --sweep", 1, 2)
	add("local -k %d -r 2 --global", 2)
	add("recursive -k %d", 2)
	add("subgraphs -k %d", 3, 4, 5)
	add("neighborhoods -k %d", 1, 2)
	add("markings -k %d", 1, 2)
	return append(commands, "compare --pairs")
}

// readReportedClasses reads the answer of a program that reports its own time.
var readReportedClasses = readOneCount(stdoutFile, `classes: (\d+)`)

// library times a part of leman's Go library; see [libraryMain].
func library(part string) program {
	return program{name: "leman", steps: [][]string{{self, libraryArgument, part, plainList}}, reportsTime: true, read: readReportedClasses}
}

func dejavu() program {
	return program{name: "Dejavu", steps: [][]string{{"dejavu", countedList}}, reportsTime: true, read: readReportedClasses}
}

func networkx(rounds int) program {
	read := func(folder fs.FS) (answer, error) {
		if _, err := findGroup(folder, stdoutFile, `([0-9a-f]{32})`); err != nil {
			return answer{}, err
		}
		text, err := fs.ReadFile(folder, stdoutFile)
		return partition(strings.Fields(string(text))), err
	}
	return program{name: "networkx", steps: [][]string{{"networkx", dataSetPrefix, strconv.Itoa(rounds)}}, read: read}
}

// stabilization writes the order, the colours of all pairs, and the rank. leman prints the
// colours of vertices, which are the diagonal.
func stabilization() program {
	read := func(folder fs.FS) (answer, error) {
		order, err := findCount(folder, stdoutFile, `(\d+)`)
		if err != nil {
			return answer{}, err
		}
		text, err := fs.ReadFile(folder, stdoutFile)
		n, words := int(order.Int64()), strings.Fields(string(text))
		if err != nil || len(words) <= n*n {
			return answer{}, fmt.Errorf("no matrix of order %d", n)
		}
		diagonal := make([]string, n)
		for v := range diagonal {
			diagonal[v] = words[1+v*n+v]
		}
		return partition(diagonal), nil
	}
	return program{name: "stabilization", steps: [][]string{{"stabilization"}}, stdin: colorMatrix, read: read}
}

func shortg(input string) program {
	const kept = "unique.g6"
	read := func(folder fs.FS) (answer, error) {
		text, err := fs.ReadFile(folder, kept)
		return oneCount(strings.Count(string(text), "\n")), err
	}
	return program{name: "shortg", steps: [][]string{{"shortg", inputs[input].lemanPath(), kept}}, read: read}
}

func oneCount(n int) answer { return answer{copies: counts{0: big.NewInt(int64(n))}} }

// partition returns the number of distinct names, and a digest of which are equal.
func partition(names []string) answer {
	numbers, digest := map[string]int{}, sha256.New()
	for _, name := range names {
		if _, known := numbers[name]; !known {
			numbers[name] = len(numbers)
		}
		digest.Write(fmt.Appendln(nil, numbers[name]))
	}
	a := oneCount(len(numbers))
	a.cells = fmt.Sprintf("%x", digest.Sum(nil))
	return a
}

func readLemanPartition(column string) func(fs.FS) (answer, error) {
	return func(folder fs.FS) (answer, error) {
		rows, err := readColumns(folder, column)
		return partition(slices.Concat(rows...)), err
	}
}

// readSeparated counts the pairs that compare found different.
func readSeparated(folder fs.FS) (answer, error) {
	rows, err := readColumns(folder, "verdict")
	return oneCount(len(slices.DeleteFunc(rows, func(row []string) bool { return row[0] != "different" }))), err
}
