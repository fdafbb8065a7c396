package homs

import (
	"slices"

	"github.com/leman-graph/leman/internal/wide"
)

// A vector is a sparse vector over the host, and one worker's scratch space. Its methods are
// the kernels. Each runs as a loop over machine words when numbers have one limb, and none
// branches on the data there, since whether an entry survives is unpredictable.
//
// Arithmetic wraps, so an entry whose value wraps to zero may be dropped like any other zero.
type vector struct {
	limbs int
	// ids lists the support, each vertex once, and values their numbers. They are either
	// the start of the room below, or memory that belongs to the host.
	ids    []uint32
	values []uint64
	// dense holds a number for every vertex. It is all zeros unless scattered is set.
	dense     []uint64
	scattered bool

	idRoom    []uint32
	valueRoom []uint64
	seen      []uint8 // by vertex: 1 while it is in ids during a sum
	scratch   wide.Number
}

// nonzero returns 1 if x is not 0, and else 0.
func nonzero(x uint64) int { return int((x | -x) >> 63) }

func (v *vector) at(words []uint64, i int) wide.Number { return words[i*v.limbs:][:v.limbs] }

func (v *vector) column(words []uint64) wide.Column { return wide.Column{Limbs: v.limbs, Words: words} }

// keep makes the first entries of the room the vector.
func (v *vector) keep(entries int) {
	v.ids, v.values = v.idRoom[:entries], v.valueRoom[:entries*v.limbs]
}

// reset makes the vector zero.
func (v *vector) reset() {
	if dense := v.dense; v.scattered && v.limbs == 1 {
		for _, id := range v.ids {
			dense[id] = 0
		}
	} else if v.scattered {
		for _, id := range v.ids {
			clear(v.at(dense, int(id)))
		}
	}
	v.ids, v.values, v.scattered = nil, nil, false
}

// lookup returns the dense form.
func (v *vector) lookup() []uint64 {
	if !v.scattered {
		v.column(v.dense).Scatter(v.column(v.values), v.ids)
		v.scattered = true
	}
	return v.dense
}

// sum writes the sum of the entries to total.
func (v *vector) sum(total wide.Number) {
	if v.limbs == 1 {
		word := uint64(0)
		for _, value := range v.values {
			word += value
		}
		total[0] = word
		return
	}
	clear(total)
	for i := range v.ids {
		total.Add(v.at(v.values, i))
	}
}

// addProduct adds x to z, times row i of weights if there are any.
func (v *vector) addProduct(z, x wide.Number, weights []uint64, i int) {
	if weights == nil {
		z.Add(x)
		return
	}
	for shift, limb := range v.at(weights, i) {
		if limb != 0 {
			z[shift:].AddScaled(x, limb)
		}
	}
}

// add adds a list, times scale, to the dense form alone. Nil weights are all 1. A sum of lists
// starts from reset, and ends with settle if each was noted or else with settleRange.
func (v *vector) add(ids []uint32, weights []uint64, scale wide.Number) {
	dense, word := v.dense, scale[0]
	switch {
	case v.limbs > 1:
		for i, id := range ids {
			v.addProduct(v.at(dense, int(id)), scale, weights, i)
		}
	case weights == nil:
		for _, id := range ids {
			dense[id] += word
		}
	default:
		for i, weight := range weights[:len(ids)] {
			dense[ids[i]] += word * weight
		}
	}
}

// note adds vertices to the support.
func (v *vector) note(ids []uint32) {
	room, seen, entries := v.idRoom, v.seen, len(v.ids)
	for _, id := range ids {
		room[entries] = id
		entries += int(1 - seen[id])
		seen[id] = 1
	}
	v.ids = room[:entries]
}

// settle ends a sum whose support was noted.
func (v *vector) settle() {
	v.keep(len(v.ids))
	v.column(v.values).Gather(v.column(v.dense), v.ids)
	seen := v.seen
	for _, id := range v.ids {
		seen[id] = 0
	}
	v.scattered = true
}

// settleRange ends a sum by looking for its support among the vertices from..to-1.
func (v *vector) settleRange(from, to uint32) {
	ids, values, entries := v.idRoom, v.valueRoom, 0
	if v.limbs == 1 {
		for i, value := range v.dense[from:to] {
			ids[entries], values[entries] = from+uint32(i), value
			entries += nonzero(value)
		}
	} else {
		for id := from; id < to; id++ {
			entries = v.put(entries, id, v.at(v.dense, int(id)))
		}
	}
	v.keep(entries)
	v.scattered = true
}

// put writes an entry after the first ones of the room unless it is zero, and returns their new number.
func (v *vector) put(entries int, id uint32, value wide.Number) int {
	if isZero(value) {
		return entries
	}
	v.idRoom[entries] = id
	copy(v.at(v.valueRoom, entries), value)
	return entries + 1
}

// putProduct is put for entry i times a factor, where i is at least entries.
func (v *vector) putProduct(entries, i int, factor wide.Number) int {
	if v.limbs == 1 {
		value := v.values[i] * factor[0]
		v.idRoom[entries], v.valueRoom[entries] = v.ids[i], value
		return entries + nonzero(value)
	}
	clear(v.scratch)
	v.addProduct(v.scratch, factor, v.values, i)
	return v.put(entries, v.ids[i], v.scratch)
}

// times multiplies the vector by a dense one.
func (v *vector) times(dense []uint64) {
	entries := 0
	if v.limbs == 1 {
		ids, values, old := v.idRoom, v.valueRoom[:len(v.idRoom)], v.values[:len(v.ids)]
		for i, id := range v.ids {
			value := old[i] * dense[id]
			ids[entries], values[entries] = id, value
			entries += nonzero(value)
		}
	} else {
		for i, id := range v.ids {
			entries = v.putProduct(entries, i, v.at(dense, int(id)))
		}
	}
	v.keep(entries)
}

// timesSorted multiplies the vector by one whose ids ascend, without reading all of that.
func (v *vector) timesSorted(other *vector) {
	entries := 0
	for i, id := range v.ids {
		if j, found := slices.BinarySearch(other.ids, id); found {
			entries = v.putProduct(entries, i, v.at(other.values, j))
		}
	}
	v.keep(entries)
}

// dot writes to total the inner product of a list with a dense vector. Nil weights are all 1.
func (v *vector) dot(total wide.Number, ids []uint32, weights, dense []uint64) {
	word := uint64(0)
	switch {
	case v.limbs > 1:
		clear(total)
		for i, id := range ids {
			v.addProduct(total, v.at(dense, int(id)), weights, i)
		}
		return
	case weights == nil:
		for _, id := range ids {
			word += dense[id]
		}
	default:
		for i, weight := range weights[:len(ids)] {
			word += dense[ids[i]] * weight
		}
	}
	total[0] = word
}
