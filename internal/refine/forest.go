package refine

// A Forest holds disjoint sets of its indices, as each one's parent. A root is the least of its set.
type Forest []uint32

// Reset leaves each index in a set of its own.
func (f Forest) Reset() {
	for i := range f {
		f[i] = uint32(i)
	}
}

// Root returns the least index in i's set.
func (f Forest) Root(i uint32) uint32 {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}

// Join merges the sets of i and of some others.
func (f Forest) Join(i uint32, others ...uint32) {
	root := f.Root(i)
	for _, j := range others {
		if f[j] != root {
			other := f.Root(j)
			f[max(root, other)], root = min(root, other), min(root, other)
		}
	}
}

// Flatten makes every parent a root.
func (f Forest) Flatten() {
	for i, parent := range f {
		f[i] = f[parent]
	}
}

// Size returns the size of i's set.
func (f Forest) Size(i uint32) (size uint32) {
	f.Flatten()
	for _, root := range f {
		if root == f[i] {
			size++
		}
	}
	return size
}
