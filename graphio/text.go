package graphio

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A text is an input with its compression and byte order mark undone.
type text struct {
	io.Reader
	size   int  // a guess at its length, or 0
	packed bool // it comes from a decompressor
	zip    bool // it is no text, but the bytes of a zip archive
	arrays bool // it is no text, but starts with arraysSignature
	close  func()
	// inflated returns an error if it has so far expanded more than that many times.
	inflated func(limit int) error
}

// typicalExpansion is about how much compression shrinks an edge list.
const typicalExpansion = 4

func openText(ctx context.Context, stream io.Reader, progress func(string, int, int)) (*text, error) {
	raw := &meter{ctx: ctx, stream: stream, progress: progress}
	if file, ok := stream.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			raw.size = int(info.Size())
		}
	}
	buffered := bufio.NewReaderSize(raw, firstBufferBytes)
	magic, err := buffered.Peek(len(arraysSignature))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	t := &text{Reader: buffered, size: raw.size, close: func() {}, inflated: func(int) error { return nil }}
	t.arrays, magic = string(magic) == arraysSignature, magic[:min(4, len(magic))]
	if t.zip = isZip(magic); t.zip || t.arrays {
		return t, nil
	}
	unpacked := &unpacker{packed: func() int { return raw.read - buffered.Buffered() }}
	switch {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		unpacked.kind = "gzip"
		if unpacked.stream, err = gzip.NewReader(buffered); err != nil {
			return nil, unpacked.explain(err)
		}
	case isZstd(magic):
		decoder, err := zstd.NewReader(buffered, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindowBytes))
		if err != nil {
			return nil, err
		}
		unpacked.kind, unpacked.stream, t.close = "zstd", decoder, decoder.Close
	}
	if unpacked.stream != nil {
		t.Reader, t.size, t.packed, t.inflated = unpacked, typicalExpansion*t.size, true, unpacked.inflated
	}
	t.Reader = transform.NewReader(t.Reader, unicode.BOMOverride(transform.Nop))
	return t, nil
}

// isZstd recognises a frame, or the skippable frame with which pzstd begins.
func isZstd(magic []byte) bool {
	return string(magic) == "\x28\xb5\x2f\xfd" || len(magic) == 4 && magic[0]&0xf0 == 0x50 && string(magic[1:]) == "\x2a\x4d\x18"
}

// A meter counts the bytes of a file, reports progress and heeds cancellation.
type meter struct {
	ctx        context.Context
	stream     io.Reader
	progress   func(stage string, done, total int)
	read, size int
}

func (m *meter) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.stream.Read(p)
	m.read += n
	if m.progress != nil {
		m.progress("reading", m.read, m.size)
	}
	return n, err
}

// An unpacker reads from a decompressor, explains its errors and bounds its output.
type unpacker struct {
	kind   string
	stream io.Reader
	packed func() int // the bytes that the decompressor has taken
	read   int64
	// expansion is the ratio of the two so far. The parser asks for it, perhaps on another thread.
	expansion atomic.Int64
}

func (u *unpacker) inflated(limit int) error {
	if u.expansion.Load() >= int64(limit) {
		return errorAt(0, "if that is intended, decompress it first", "the %s stream expands more than %d times", u.kind, limit)
	}
	return nil
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.stream.Read(p)
	u.read += int64(n)
	if u.expansion.Store(u.read / int64(u.packed()+1)); u.read > freeExpansionBytes {
		if err := u.inflated(maxExpansion); err != nil {
			return 0, err
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return n, u.explain(err)
	}
	return n, err
}

func (u *unpacker) explain(err error) error {
	if _, explained := errors.AsType[*Error](err); explained {
		return err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return &Error{Cause: "the " + u.kind + " stream ends early", Remedy: fetchAgain, Err: err}
	}
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return &Error{Cause: fmt.Sprintf("the zstd stream needs a window above the limit of %d MiB", maxZstdWindowBytes>>20), Remedy: "decompress it first", Err: err}
	}
	return &Error{Cause: fmt.Sprintf("the %s stream is damaged (%v)", u.kind, err), Remedy: writeAgain, Err: err}
}
