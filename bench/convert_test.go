package main

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
)

func TestReadGraphSimplifies(t *testing.T) {
	for text, counted := range map[string]bool{
		"# comment\n9\t4\r\n4 9\n5 5\n7 4\n":    false,
		"3 2\n9 4\n4 7\n":                       true,
		"t 3 2\nv 9 0 1\nv 4 0 2\ne 9 4\ne 4 7": false,
	} {
		if g, err := readGraph(strings.NewReader(text), counted); err != nil || fmt.Sprint(g) != "{3 [[0 1] [1 2]]}" {
			t.Errorf("%q: got %v and error %v", text, g, err)
		}
	}
	if _, err := readGraph(strings.NewReader("# nothing\n"), false); err == nil {
		t.Error("a graph without edges was accepted")
	}
}

func TestForms(t *testing.T) {
	forms := simpleGraph{3, [][2]int32{{1, 2}, {0, 1}}}.forms()
	var starts [4]int64
	var heads [4]int32
	for file, array := range map[string]any{".vertex.bin": &starts, ".edge.bin": &heads} {
		if _, err := binary.Decode(forms[binaryLists+file], binary.NativeEndian, array); err != nil {
			t.Fatal(err)
		}
	}
	got := fmt.Sprintf("%q %q %v %v", forms[plainList], forms[countedList], starts, heads)
	if want := `"1 2\n0 1\n" "3 2\n1 2\n0 1\n" [0 1 3 4] [1 0 2 1]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
