package partfile

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/leman-graph/leman/shard"
)

// Command returns the command that wrote a part. It reads the header alone, so [Gather] may yet
// find the part damaged.
func Command(ctx context.Context, part shard.Part) (string, error) {
	r, err := open(ctx, part)
	if err != nil {
		return "", err
	}
	defer r.Close()
	if !r.OK() {
		return "", r.Finish()
	}
	return r.Command, nil
}

// intactHeader returns the header of a part, having checked all of it.
func intactHeader(ctx context.Context, part shard.Part) (Header, error) {
	r, err := open(ctx, part)
	if err != nil {
		return Header{}, err
	}
	defer r.Close()
	return r.Header, r.Finish()
}

// A Set is all the parts of one job.
type Set struct {
	// Header is that of the first.
	Header
	parts []shard.Part // by position
}

// Gather checks that some parts, in any order, are intact, and are each part of one job once.
// The job must be of one of the commands. Progress may be nil.
func Gather(ctx context.Context, parts []shard.Part, progress func(stage string, done, total int), commands ...string) (*Set, error) {
	if len(parts) == 0 {
		return nil, errors.New("there are no parts to merge")
	}
	s := new(Set)
	for i, part := range parts {
		h, err := intactHeader(ctx, part)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			if !slices.Contains(commands, h.Command) {
				return nil, fmt.Errorf("%s: this is a part of %q, from leman %s, and not of %s", part.Name, h.Command, h.Release, strings.Join(commands, " or "))
			}
			s.Header, s.parts = h, make([]shard.Part, h.Count)
			s.Index = 1
		}
		if err := s.admit(h, parts[0].Name); err != nil {
			return nil, named(part.Name, err)
		}
		if other := s.parts[h.Index-1]; other.Open != nil {
			return nil, fmt.Errorf("%s: part %v is repeated, since %s is that part too; give each once", part.Name, h.Position, other.Name)
		}
		if s.parts[h.Index-1] = part; progress != nil {
			progress("checking", i+1, len(parts))
		}
	}
	if len(parts) < s.Count {
		return nil, s.missing(s.Count - len(parts))
	}
	return s, nil
}

// admit tells why a part does not go with the others, of which first is one.
func (s *Set) admit(h Header, first string) error {
	switch {
	case h.Command != s.Command || h.Query != s.Query:
		return fmt.Errorf("this part answers another query than %s: %s, not %s; run every shard with the same options", first, h.question(), s.question())
	case h.Input != s.Input:
		return fmt.Errorf("this part is of another input than %s; give every shard the same graphs, read with the same options", first)
	case h.Count != s.Count:
		return fmt.Errorf("this part is one of %d shards, but %s is one of %d; run every shard with the same N", h.Count, first, s.Count)
	case h.Release != s.Release:
		return fmt.Errorf("this part is from leman %s, but %s is from leman %s; run every shard with one release", h.Release, first, s.Release)
	case h.Plan != s.Plan:
		return fmt.Errorf("this part follows another plan than %s, so they do not add up; run every shard with one build of leman", first)
	}
	return nil
}

func (h Header) question() string {
	const longest = 160
	text := h.Command + " " + h.Query
	if len(text) > longest {
		return fmt.Sprintf("'%.*s...'", longest, text)
	}
	return "'" + text + "'"
}

// missing names the parts that are not there, in the ranges that a job array takes.
func (s *Set) missing(count int) error {
	var ranges []string
	for first := 1; first <= s.Count; first++ {
		if s.parts[first-1].Open != nil {
			continue
		}
		last := first
		for last < s.Count && s.parts[last].Open == nil {
			last++
		}
		if last == first {
			ranges = append(ranges, fmt.Sprint(first))
		} else {
			ranges = append(ranges, fmt.Sprintf("%d-%d", first, last))
		}
		first = last
	}
	if count == 1 {
		return fmt.Errorf("part %s of %d is missing; name its file too, or run shard %[1]s/%[2]d", ranges[0], s.Count)
	}
	return fmt.Errorf("parts %s of %d are missing; name their files too, or run those shards", strings.Join(ranges, ","), s.Count)
}

// Open returns a reader of the body of a part, by its position from 0. The caller must close it.
func (s *Set) Open(ctx context.Context, part int) (*Reader, error) {
	r, err := open(ctx, s.parts[part])
	if err != nil {
		return nil, err
	}
	want := s.Header
	if want.Index = part + 1; r.Header != want {
		r.Close()
		return nil, named(r.name, errors.New("this part changed while it was being merged"))
	}
	if r.unpacker, err = zstd.NewReader(r.in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(window)); err != nil {
		r.Close()
		return nil, err
	}
	r.in = bufio.NewReader(r.unpacker)
	return r, nil
}

// Read passes the body of one part to decode, and returns the first error.
func (s *Set) Read(ctx context.Context, part int, decode func(*Decoder) error) error {
	r, err := s.Open(ctx, part)
	if err != nil {
		return err
	}
	defer r.Close()
	if err := decode(&r.Decoder); err != nil {
		return err
	}
	return r.Finish()
}
