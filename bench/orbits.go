package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"math/big"
	"strings"
)

// An orbitTable sums up a file with a row of counts for each vertex or edge, and no header.
type orbitTable struct {
	sums   counts // by column
	digest string // of the cells, whatever separates them
}

func readOrbitTable(folder fs.FS, file string) (orbitTable, error) {
	text, err := fs.ReadFile(folder, file)
	if err != nil {
		return orbitTable{}, err
	}
	sums, hash := counts{}, sha256.New()
	for line := range strings.Lines(string(text)) {
		cells := strings.Fields(line)
		for column, cell := range cells {
			count, err := parseCount(cell)
			if err != nil {
				return orbitTable{}, err
			}
			sums.add(column, count)
		}
		hash.Write([]byte(strings.Join(cells, " ") + "\n"))
	}
	if len(sums) == 0 {
		return orbitTable{}, fmt.Errorf("%s is empty", file)
	}
	return orbitTable{sums, string(hash.Sum(nil))}, nil
}

func (t orbitTable) sum(column int) (*big.Int, error) {
	if t.sums[column] == nil {
		return nil, fmt.Errorf("only %d columns", len(t.sums))
	}
	return t.sums[column], nil
}

// sumFile adds up a file of one count a line.
func sumFile(folder fs.FS, file string) (*big.Int, error) {
	t, err := readOrbitTable(folder, file)
	return t.sums[0], err
}

func readTableDigest(file string) func(fs.FS) (answer, error) {
	return func(folder fs.FS) (answer, error) {
		t, err := readOrbitTable(folder, file)
		return answer{cells: t.digest}, err
	}
}

// readInducedOrbits reads vertex orbits in ORCA's layout. The answer can be compared with
// the same table cell by cell, and with a non-induced one by its totals.
func readInducedOrbits(file string, size int) func(fs.FS) (answer, error) {
	return func(folder fs.FS) (answer, error) {
		t, err := readOrbitTable(folder, file)
		if err != nil {
			return answer{}, err
		}
		induced, err := fromOrbits(size, t.sum)
		return answer{copies: nonInduced(induced), cells: t.digest}, err
	}
}

// fromOrbits counts the graphlets up to that size from the sums of their vertex orbits.
func fromOrbits(size int, sumOf func(orbit int) (*big.Int, error)) (counts, error) {
	totals := counts{}
	for g, pattern := range graphlets[:firstOfSize[size+1]] {
		sum, err := sumOf(pattern.orbit)
		if err == nil {
			totals[g], err = perMember(sum, pattern.members)
		}
		if err != nil {
			return nil, fmt.Errorf("orbit %d: %w", pattern.orbit, err)
		}
	}
	return totals, nil
}

// perMember returns the number of copies, given the sum over vertices of one orbit's counts.
func perMember(sum *big.Int, members int) (*big.Int, error) {
	copies, rest := new(big.Int).QuoRem(sum, big.NewInt(int64(members)), new(big.Int))
	if rest.Sign() != 0 {
		return nil, fmt.Errorf("the sum %v is no multiple of the orbit's %d members", sum, members)
	}
	return copies, nil
}
