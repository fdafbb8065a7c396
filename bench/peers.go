package main

import (
	"fmt"
	"io/fs"
	"math/big"
	"regexp"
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

// findCount returns the group of the line that matches the regular expression.
func findCount(folder fs.FS, file, line string) (*big.Int, error) {
	text, err := fs.ReadFile(folder, file)
	if err != nil {
		return nil, err
	}
	match := regexp.MustCompile("(?m)^" + line + "$").FindSubmatch(text)
	if match == nil {
		return nil, fmt.Errorf("no line like %q", line)
	}
	return parseCount(string(match[1]))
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
		copies, err := fromOrbits(5, func(orbit int) ([]string, error) {
			text, err := fs.ReadFile(folder, strconv.Itoa(orbit)+".txt")
			return strings.Fields(string(text)), err
		})
		return answer{copies: copies}, err
	}
	return program{name: "SCOPE", steps: scopeSteps("scope-5voc"), answerSteps: scopeSteps("scope-5voc", "-r", "."), read: read}
}

// fromOrbits counts the graphlets up to that size from the columns of their vertex orbits.
func fromOrbits(size int, column func(orbit int) ([]string, error)) (counts, error) {
	totals := counts{}
	for g, pattern := range graphlets[:firstOfSize[size+1]] {
		cells, err := column(pattern.orbit)
		if err != nil {
			return nil, err
		}
		sum := new(big.Int)
		for _, cell := range cells {
			count, err := parseCount(cell)
			if err != nil {
				return nil, err
			}
			sum.Add(sum, count)
		}
		if _, rest := sum.QuoRem(sum, big.NewInt(int64(pattern.members)), new(big.Int)); rest.Sign() != 0 {
			return nil, fmt.Errorf("the sum of orbit %d is no multiple of its %d members", pattern.orbit, pattern.members)
		}
		totals[g] = sum
	}
	return totals, nil
}
