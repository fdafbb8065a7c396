package table

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"testing"
)

func TestArraysLayout(t *testing.T) {
	var got bytes.Buffer
	w := New(&got, Arrays, slices.Concat(Keys("id"), Counts("a", "b"), Keys("z")))
	w.Text("7")
	w.Uints([]uint64{1, 2})
	w.Real(3, 0)
	_ = w.EndRow() // Close reports any error
	w.Cell(w.Prepare("07"))
	w.Uints([]uint64{math.MaxInt64, math.MaxInt64 + 1})
	w.Real(0.5, 0)
	_ = w.EndRow()
	w.Text("07") // stored once
	w.Uints([]uint64{3, 4})
	w.Real(-1, 0)
	_ = w.EndRow()
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	bits := func(x float64) int64 { return int64(math.Float64bits(x)) }
	want, _ := binary.Append(nil, binary.LittleEndian, []int64{1, 2, math.MaxInt64, ^1, 3, 4, 7, bits(3), ^0, bits(0.5), ^0, bits(-1)})
	want, _ = binary.Append(want, binary.LittleEndian, []int64{0, 2, 21})
	want = append(want, "07"+"9223372036854775808"...)
	const layout = `{"rows":3,"columns":["id","a","b","z"],"is_count":[false,true,true,false],` +
		`"kinds":["texts","integers","long integers","reals"],"texts":2,"text_bytes":21}`
	if want = binary.LittleEndian.AppendUint64(append(want, layout...), uint64(len(layout))); !bytes.Equal(got.Bytes(), want) {
		t.Errorf("got %q\nwant %q", got.Bytes(), want)
	}
}
