package table

import (
	"encoding/binary"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/leman-graph/leman/exact"
)

var nameAndCount = slices.Concat(Keys("name"), Counts("count"))

// fill adds a row for each name, with its position for a count, and closes the table.
func fill(t *testing.T, w *Writer, names ...string) {
	t.Helper()
	for i, name := range names {
		w.Text(name)
		w.Uint(uint64(i))
		if err := w.EndRow(); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
}

func TestFormats(t *testing.T) {
	for format, want := range map[Format]string{
		TSV:     "name\ta\tb\né\t1\t9007199254740992\nlonger\t20\t18446744073709551616\n",
		CSV:     "name,a,b\né,1,9007199254740992\nlonger,20,18446744073709551616\n",
		Aligned: "name     a                     b\né        1      9007199254740992\nlonger  20  18446744073709551616\n",
		JSON:    "[\n" + `{"name":"é","a":1,"b":"9007199254740992"},` + "\n" + `{"name":"longer","a":20,"b":"18446744073709551616"}` + "\n]\n",
	} {
		var out strings.Builder
		w := New(&out, format, slices.Concat(Keys("name"), Counts("a", "b")))
		w.Bytes([]byte("é"))
		w.Uints([]uint64{1, 1 << 53})
		first := w.EndRow()
		w.Cell(w.Prepare("longer"))
		w.Uint(20)
		w.Int(exact.FromUint64(math.MaxUint64).Add(exact.FromUint64(1)))
		if err := errors.Join(first, w.EndRow(), w.Close()); err != nil || out.String() != want {
			t.Errorf("got %q, want %q (%v)", out.String(), want, err)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	plain := []string{"", "a,b", "a;=b", "a\tb", "a\nb", `"q"`, `a\b`, " a", "é", "-1", "+2.5", "-", "a=b"}
	formulas := []string{"=1", "+A1", "-2+3", "@SUM(A1)", "@ada", "\t=1", " =1", "-cmd|x"}
	for i := range 20_000 { // several buffers
		plain = append(plain, strconv.Itoa(i))
	}
	names, guarded := slices.Concat(plain, formulas), plain
	for _, formula := range formulas {
		guarded = append(guarded, "'"+formula)
	}
	for format, comma := range map[Format]rune{TSV: '\t', CSV: ','} {
		var out strings.Builder
		fill(t, New(&out, format, nameAndCount), names...)
		reader := csv.NewReader(strings.NewReader(out.String()))
		reader.Comma = comma
		records, err := reader.ReadAll()
		if err != nil || !slices.EqualFunc(records[1:], guarded, func(record []string, name string) bool { return record[0] == name }) {
			t.Errorf("names changed with %q: %v", comma, err)
		}
	}
	var out strings.Builder
	fill(t, New(&out, JSON, nameAndCount), names...)
	type row struct{ Name string }
	var rows []row
	if err := json.Unmarshal([]byte(out.String()), &rows); err != nil || !slices.EqualFunc(rows, names, func(r row, name string) bool { return r.Name == name }) {
		t.Errorf("names changed in JSON: %v", err)
	}
}

func TestTerminalGetsNoControlCharacters(t *testing.T) {
	var out strings.Builder
	fill(t, New(&out, Aligned, nameAndCount), "\x1b[2J\t")
	if want := "name         count\n\"\\x1b[2J\\t\"      0\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestNPY(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "a.npy"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	const count = 20_000
	var names strings.Builder
	fill(t, NewNPY(file, &names, nameAndCount), slices.Repeat([]string{"x"}, count)...)
	data, err := io.ReadAll(file)
	if err != nil || len(data) != 128+8*count {
		t.Fatalf("%d bytes, %v", len(data), err)
	}
	if want := "\x93NUMPY\x01\x00\x76\x00{'descr': '<i8', 'fortran_order': False, 'shape': (20000, 1), }"; strings.TrimSpace(string(data[:128])) != want || data[127] != '\n' {
		t.Errorf("the header is %q", data[:128])
	}
	for i := range count {
		if got := binary.LittleEndian.Uint64(data[128+8*i:]); got != uint64(i) {
			t.Fatalf("row %d holds %d", i, got)
		}
	}
	var beside struct {
		Columns []string
		Rows    []map[string]string
	}
	if err := json.Unmarshal([]byte(names.String()), &beside); err != nil || beside.Columns[0] != "count" || len(beside.Rows) != count || beside.Rows[1]["name"] != "x" {
		t.Errorf("the names are %.100s (%v)", names.String(), err)
	}

	w := NewNPY(file, io.Discard, nameAndCount)
	w.Text("x")
	w.Uint(math.MaxInt64 + 1)
	if err := w.EndRow(); err == nil || !strings.Contains(err.Error(), "int64") {
		t.Errorf("got %v for a count that does not fit", err)
	}
}

func TestErrorsStopOutput(t *testing.T) {
	var out strings.Builder
	w := New(&out, TSV, nameAndCount)
	w.Text("a row without its count")
	if w.EndRow() == nil || w.Close() == nil || out.Len() > 0 {
		t.Errorf("wrote %q", out.String())
	}
	reader, closed := io.Pipe()
	_ = reader.Close()
	if err := New(closed, TSV, nameAndCount).Close(); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}
