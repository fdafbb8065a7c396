package labeling

// A forest holds disjoint sets of its indices, as each one's parent. A root is the least of its set.
type forest []uint32

func (f forest) reset() {
	for i := range f {
		f[i] = uint32(i)
	}
}

func (f forest) root(i uint32) uint32 {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}

func (f forest) join(i, j uint32) {
	a, b := f.root(i), f.root(j)
	f[max(a, b)] = min(a, b)
}

// flatten makes every parent a root.
func (f forest) flatten() {
	for i, parent := range f {
		f[i] = f[parent]
	}
}

// size returns the size of i's set.
func (f forest) size(i uint32) (size uint32) {
	f.flatten()
	for _, root := range f {
		if root == f[i] {
			size++
		}
	}
	return size
}
