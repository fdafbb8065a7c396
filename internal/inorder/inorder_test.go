package inorder

import (
	"bytes"
	"context"
	"errors"
	"testing"
)

func TestTextComesInOrderOnAnyThreads(t *testing.T) {
	format := func(dst []byte, from, to int) []byte {
		for item := from; item < to; item++ {
			dst = append(dst, byte(item))
		}
		return dst
	}
	for _, n := range []int{0, 1, 7, 250} {
		for threads := range 5 {
			var got bytes.Buffer
			if err := Write(t.Context(), &got, threads, n, 3, format); err != nil || !bytes.Equal(got.Bytes(), format(nil, 0, n)) {
				t.Errorf("%d items on %d threads: %v and %v", n, threads, got.Bytes(), err)
			}
		}
	}
}

func TestNothingIsDeliveredAfterTheEnd(t *testing.T) {
	for _, want := range []error{errors.New("full"), context.Canceled} {
		ctx, cancel := context.WithCancel(t.Context())
		delivered := 0
		err := Each(ctx, 4, 100, func(int, *int, int) {}, func(_ *int, item int) error {
			if delivered++; item < 5 {
				return nil
			} else if !errors.Is(want, context.Canceled) {
				return want
			}
			cancel()
			return nil
		})
		if cancel(); !errors.Is(err, want) || delivered != 6 {
			t.Errorf("got %v after %d items, want %v after 6", err, delivered, want)
		}
	}
}
