package main

import (
	"fmt"
	"io/fs"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func kClist(size int) program {
	return program{
		name:  "kClist",
		steps: [][]string{{"kclist", strconv.Itoa(size), plainList}},
		read:  readOneCount(stdoutFile, fmt.Sprintf(`Number of %d-cliques: (\d+)`, size)),
	}
}

func pivotScale(size int) program {
	return program{
		name:  "PivotScale",
		steps: [][]string{{"pivotscale", "-s", "-f", plainList, "-c", strconv.Itoa(size)}},
		read:  readOneCount(stdoutFile, fmt.Sprintf(`k: +%d +(\d+)`, size)),
	}
}

// findGroup returns the group of the line that matches the regular expression.
func findGroup(folder fs.FS, file, line string) (string, error) {
	text, err := fs.ReadFile(folder, file)
	if err != nil {
		return "", err
	}
	match := regexp.MustCompile("(?m)^" + line + "$").FindSubmatch(text)
	if match == nil {
		return "", fmt.Errorf("no line like %q", line)
	}
	return string(match[1]), nil
}

func findCount(folder fs.FS, file, line string) (*big.Int, error) {
	text, err := findGroup(folder, file, line)
	if err != nil {
		return nil, err
	}
	return parseCount(text)
}

// findNumber reads the line "name: number" of a program's output.
func findNumber(folder fs.FS, name string) (float64, error) {
	text, err := findGroup(folder, stdoutFile, name+`: (\S+)`)
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(text, 64)
}

func readOneCount(file, line string) func(fs.FS) (answer, error) {
	return func(folder fs.FS) (answer, error) {
		count, err := findCount(folder, file, line)
		return answer{copies: counts{0: count}}, err
	}
}

// graphMiner reads no text, so it alone is timed from a binary file.
func graphMiner() program {
	read := func(folder fs.FS) (answer, error) {
		induced := counts{}
		for i, g := range []int{4, 3, 6, 5, 7, 8} {
			count, err := findCount(folder, stdoutFile, fmt.Sprintf(`pattern %d: (\d+)`, i))
			if err != nil {
				return answer{}, err
			}
			induced[g] = count
		}
		return answer{copies: nonInduced(induced)}, nil
	}
	return program{name: "GraphMiner", steps: [][]string{{"graphminer", binaryLists, "4"}}, read: read}
}

func escape(size int) program {
	read := func(folder fs.FS) (answer, error) {
		text, err := fs.ReadFile(folder, "out.txt")
		if err != nil {
			return answer{}, err
		}
		lines, copies := strings.Fields(string(text)), counts{}
		for g := firstOfSize[3]; g < firstOfSize[size+1]; g++ {
			if graphlets[g].escapeLine >= len(lines) {
				return answer{}, fmt.Errorf("only %d lines", len(lines))
			}
			if copies[g], err = parseCount(lines[graphlets[g].escapeLine]); err != nil {
				return answer{}, err
			}
		}
		return answer{copies: copies, rounded: true}, nil
	}
	return program{name: "ESCAPE", steps: [][]string{{"escape" + strconv.Itoa(size), countedList}}, read: read}
}

// scopeSteps runs one of SCOPE's programs after its preprocessing.
func scopeSteps(command ...string) [][]string {
	return [][]string{
		{"scope-preprocess", countedList, "ordered.txt", "triangles.bin"},
		append(command, "-d", "ordered.txt", "-t", "triangles.bin"),
	}
}

// scopeFive writes a file of non-induced counts for each orbit, in its own order of vertices.
// It flushes each line, which can double its time, so it is timed without writing them.
func scopeFive() program {
	read := func(folder fs.FS) (answer, error) {
		copies, err := fromOrbits(5, func(orbit int) (*big.Int, error) { return sumFile(folder, strconv.Itoa(orbit)+".txt") })
		return answer{copies: copies}, err
	}
	return program{name: "SCOPE", steps: scopeSteps("scope-5voc"), answerSteps: scopeSteps("scope-5voc", "-r", "."), read: read}
}

// A rootedPattern is an edge list such as "0-1 1-2", with a vertex whose orbit has that many members.
type rootedPattern struct {
	edges         string
	root, members int
}

// scope counts the copies at each vertex, which is the query that it plans for. Like
// scopeFive, it is timed without writing them.
func scope(p rootedPattern) program {
	list := strings.NewReplacer(" ", "\n", "-", " ").Replace(p.edges)
	ends := strings.Fields(list)
	slices.Sort(ends)
	query := fmt.Sprintf("%d %d\n%s\n1 %d\n", len(slices.Compact(ends)), strings.Count(p.edges, "-"), list, p.root)
	read := func(folder fs.FS) (answer, error) {
		sum, err := sumFile(folder, "count.txt")
		if err != nil {
			return answer{}, err
		}
		copies, err := perMember(sum, p.members)
		return answer{copies: counts{0: copies}}, err
	}
	return program{
		name:        "SCOPE",
		steps:       scopeSteps("scope", "-q", "query.txt"),
		answerSteps: scopeSteps("scope", "-q", "query.txt", "-r", "count.txt"),
		files:       map[string]string{"query.txt": query},
		read:        read,
	}
}

// orbitFile is where ORCA and EVOKE write their tables.
const orbitFile = "orbits.txt"

// orca counts the orbits of each "node" or "edge".
func orca(per string, size int) program {
	return program{
		name:  "ORCA",
		steps: [][]string{{"orca", per, strconv.Itoa(size), countedList, orbitFile}},
		read:  readTableDigest(orbitFile),
	}
}

// evoke writes non-induced counts in ORCA's layout.
func evoke(size int) program {
	read := func(folder fs.FS) (answer, error) {
		t, err := readOrbitTable(folder, orbitFile)
		if err != nil {
			return answer{}, err
		}
		copies, err := fromOrbits(size, t.sum)
		return answer{copies: copies}, err
	}
	return program{name: "EVOKE", steps: [][]string{{"evoke", strconv.Itoa(size), countedList, orbitFile}}, read: read}
}
