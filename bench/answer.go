package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/big"
	"slices"
	"strings"
)

// An answer is what a program counted, in terms common to all programs.
type answer struct {
	copies counts // non-induced
	// rounded is set if the program counts in floating point.
	rounded bool
	// cells is a digest of a whole table, such as that of the induced orbit counts.
	cells string
	// bytes is the size of that table, where it is the standard output.
	bytes int
	// accuracy is a classifier's, in percent.
	accuracy float64
	// unchecked is set for a peer that is timed although its values are known to differ.
	unchecked bool
}

// accuracySlack is how many points leman may fall below a peer that drew other folds.
const accuracySlack = 1.5

// difference returns an error if a peer's answer contradicts leman's, or has nothing in
// common with it.
func difference(leman, peer answer) error {
	if peer.accuracy > leman.accuracy+accuracySlack {
		return fmt.Errorf("the accuracy is %.1f%%, and leman's is %.1f%%", peer.accuracy, leman.accuracy)
	}
	if peer.unchecked || peer.accuracy > 0 {
		return nil
	}
	bothTables := leman.cells != "" && peer.cells != ""
	if !bothTables && len(peer.copies) == 0 {
		return errors.New("no counts to compare")
	}
	for _, key := range slices.Sorted(maps.Keys(peer.copies)) {
		ours, theirs := leman.copies[key], peer.copies[key]
		if ours == nil || ours.Cmp(theirs) != 0 && (!peer.rounded || !withinRounding(ours, theirs)) {
			return fmt.Errorf("count %d is %v, and leman's is %v", key, theirs, ours)
		}
	}
	if bothTables && leman.cells != peer.cells {
		return errors.New("the tables differ")
	}
	return nil
}

// withinRounding allows a few units in the last place of a float64, past its exact range.
func withinRounding(exact, rounded *big.Int) bool {
	const mantissa, slack = 53, 4
	return exact.BitLen() > mantissa && new(big.Int).Sub(exact, rounded).BitLen() <= exact.BitLen()-mantissa+slack
}

func parseCount(text string) (*big.Int, error) {
	x, ok := new(big.Int).SetString(strings.TrimSuffix(text, ".000000"), 10)
	if !ok {
		return nil, fmt.Errorf("%q is not a count", text)
	}
	return x, nil
}

// readColumns returns the named columns of each row of leman's output.
func readColumns(folder fs.FS, names ...string) ([][]string, error) {
	text, err := fs.ReadFile(folder, stdoutFile)
	if err != nil {
		return nil, err
	}
	var header []string
	var rows [][]string
	for line := range strings.Lines(string(text)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if strings.HasPrefix(line, "seconds: ") {
			continue
		}
		if header == nil {
			header = fields
			continue
		}
		row := make([]string, len(names))
		for i, name := range names {
			column := slices.Index(header, name)
			if column < 0 || column >= len(fields) {
				return nil, fmt.Errorf("no column %q", name)
			}
			row[i] = fields[column]
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		return nil, errors.New("no rows")
	}
	return rows, nil
}

// readLemanCount reads the only row of the cliques or count command.
func readLemanCount(folder fs.FS) (answer, error) {
	rows, err := readColumns(folder, "count")
	if err != nil {
		return answer{}, err
	}
	count, err := parseCount(rows[0][0])
	return answer{copies: counts{0: count}}, err
}

func readLemanCensus(folder fs.FS) (answer, error) {
	rows, err := readColumns(folder, "edges", "non_induced")
	if err != nil {
		return answer{}, err
	}
	copies := counts{}
	for _, row := range rows {
		s, err := parseShape(row[0])
		if err != nil {
			return answer{}, err
		}
		g, connected := graphletNumbers()[s.canonical()]
		if !connected {
			return answer{}, fmt.Errorf("pattern %q is not connected", row[0])
		}
		if copies[g], err = parseCount(row[1]); err != nil {
			return answer{}, err
		}
	}
	return answer{copies: copies}, nil
}
