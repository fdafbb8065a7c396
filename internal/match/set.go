package match

import "math/bits"

// A block is one word of a bit set: the vertices from 64·index on.
type block struct {
	bits  uint64
	index uint32
}

// lowest returns the first vertex of a block that is not empty.
func (b block) lowest() uint32 { return b.index<<6 | uint32(bits.TrailingZeros64(b.bits)) }

// A set is a bit set without its empty words. A small part is a word or two, and the
// ranking packs the dense core of a large one into its last few words, so one AND treats
// many vertices where that matters, while a sparse set costs no more than a sorted list.
type set struct {
	blocks []block
	size   int
}

// appendVertex adds v, which is above all the others, to the set that begins at blocks[start].
func appendVertex(blocks []block, start int, v uint32) []block {
	if len(blocks) == start || blocks[len(blocks)-1].index != v>>6 {
		blocks = append(blocks, block{index: v >> 6})
	}
	blocks[len(blocks)-1].bits |= 1 << (v & 63)
	return blocks
}

// seek returns the position of the first block with at least that index.
func seek(blocks []block, index uint32) int {
	low, high := 0, len(blocks)
	for low < high {
		if middle := (low + high) >> 1; blocks[middle].index < index {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

func (s *set) has(v uint32) bool {
	i := seek(s.blocks, v>>6)
	return i < len(s.blocks) && s.blocks[i].index == v>>6 && s.blocks[i].bits>>(v&63)&1 != 0
}

// fromTop returns the vertex that has n others above it.
func (s *set) fromTop(n int) uint32 {
	i := len(s.blocks) - 1
	for ; bits.OnesCount64(s.blocks[i].bits) <= n; i-- {
		n -= bits.OnesCount64(s.blocks[i].bits)
	}
	b := s.blocks[i]
	for range bits.OnesCount64(b.bits) - 1 - n {
		b.bits &= b.bits - 1
	}
	return b.lowest()
}

// room returns the set's own memory, at least n blocks of it.
func (s *set) room(n int) []block {
	if cap(s.blocks) < n {
		s.blocks = make([]block, 2*n)
	}
	return s.blocks[:n]
}

// probe makes s the vertices of from that are in a plain bit set, whose word i is
// words[offset+i] XOR flip. Hits are unpredictable, so it always stores and advances
// without a branch.
func (s *set) probe(from []block, words []uint64, offset int, flip uint64) {
	out, kept, size := s.room(len(from)), uint64(0), 0
	for _, b := range from {
		b.bits &= words[offset+int(b.index)] ^ flip
		out[kept] = b
		kept += (b.bits | -b.bits) >> 63
		size += bits.OnesCount64(b.bits)
	}
	s.blocks, s.size = out[:kept], size
}

// lookUp makes s the intersection of a short set with a long one, in time that is
// logarithmic in the long one.
func (s *set) lookUp(short, long []block) {
	out, size := s.room(len(short))[:0], 0
	for _, b := range short {
		if long = long[seek(long, b.index):]; len(long) == 0 {
			break
		}
		if b.bits &= long[0].bits; long[0].index == b.index && b.bits != 0 {
			out = append(out, b)
			size += bits.OnesCount64(b.bits)
		}
	}
	s.blocks, s.size = out, size
}

// clip returns the blocks that may hold vertices above limit, or else below it.
func clip(blocks []block, limit uint32, above bool) []block {
	if above {
		return blocks[seek(blocks, limit>>6):]
	}
	return blocks[:seek(blocks, limit>>6+1)]
}

// trim finishes the work of clip, in the block that holds limit. It may leave that empty.
func (s *set) trim(limit uint32, above bool) {
	if len(s.blocks) == 0 {
		return
	}
	edge, keep := &s.blocks[len(s.blocks)-1], uint64(1)<<(limit&63)-1
	if above {
		edge, keep = &s.blocks[0], ^keep<<1
	}
	if edge.index == limit>>6 {
		s.size -= bits.OnesCount64(edge.bits &^ keep)
		edge.bits &= keep
	}
}

// A bitmap is a plain bit set over all the host's vertices.
type bitmap []uint64

func newBitmap(vertices int) bitmap { return make(bitmap, vertices/64+1) }

func (m bitmap) has(v uint32) bool { return m[v>>6]>>(v&63)&1 != 0 }

func (m bitmap) flip(v uint32) { m[v>>6] ^= 1 << (v & 63) }

// toggle flips every vertex of a set, so a second call undoes the first.
func (m bitmap) toggle(blocks []block) {
	for _, b := range blocks {
		m[b.index] ^= b.bits
	}
}
