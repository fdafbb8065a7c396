package graphio

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/leman-graph/leman/graph"
)

func TestScannerAgreesWithSplitter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := []string{" ", "\t", ",", ";", "\r", "0", "x", `"`, "{", "}", "é", "-", ".", ":", "/"}
	taken := 0
	for range 100_000 {
		delimiter, width := " \t,;"[random.IntN(4)], 2+random.IntN(2)
		var line []byte
		for field := range 2 + random.IntN(2) {
			if field > 0 {
				line = append(append(line, delimiter), "  "[:random.IntN(7)/3]...)
			}
			line = strconv.AppendUint(line, random.Uint64()>>(28+random.IntN(36)), 10)
			for random.IntN(8) == 0 {
				line = append(line, noise[random.IntN(len(noise))]...)
			}
		}
		text := append(append(make([]byte, 0, len(line)+1+padding), line...), '\n')
		var edges [1]graph.Edge
		size, rows := (&scanner{delimiter, width - 2}).scan(text, edges[:])
		if size != rows*len(text) {
			t.Fatalf("%q: took %d bytes for %d rows", line, size, rows)
		}
		if rows == 0 {
			continue
		}
		taken++
		s := splitter{lines: linesOf(text), delimiter: delimiter}
		row, _ := s.lines.next()
		if err := s.split(row); err != nil || len(s.fields) != width ||
			string(s.fields[0]) != string(appendNumber(nil, edges[0].From)) || string(s.fields[1]) != string(appendNumber(nil, edges[0].To)) {
			t.Fatalf("%q: scanned %v, but split %q (%v)", line, edges[0], s.fields, err)
		}
	}
	if taken < 20_000 {
		t.Errorf("the scanner took only %d rows", taken)
	}
}
