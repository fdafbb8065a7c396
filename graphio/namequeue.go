package graphio

// A nameBatch holds copies of names that wait for their codes. One look-up waits for a cache
// miss or three; a batch first touches the memory that it will need, so that those overlap.
type nameBatch struct {
	waiting []waitingName
	text    []byte
	hashed  []uint32
	touched uint32 // keeps the compiler from dropping the loads
}

type waitingName struct {
	key        slot
	begin, end uint32 // in text
	line       int
	code       *uint32 // where it goes, if anywhere
}

func (b *nameBatch) add(key slot, name []byte, line int, code *uint32) {
	b.waiting = append(b.waiting, waitingName{})
	w := &b.waiting[len(b.waiting)-1]
	w.key, w.begin, w.end, w.line, w.code = key, uint32(len(b.text)), uint32(len(b.text)+len(name)), line, code
	b.text = append(b.text, name...)
}

func (b *nameBatch) isFull() bool {
	const mostNames = 128
	return len(b.waiting) >= mostNames || len(b.text) >= firstBufferBytes
}

func (b *nameBatch) name(w *waitingName) []byte { return b.text[w.begin:w.end] }

func (b *nameBatch) clear() { b.waiting, b.text = b.waiting[:0], b.text[:0] }

// touch brings into the cache what looking up the names will read.
func (b *nameBatch) touch(d *dictionary) {
	var sum uint32
	for i := range b.waiting {
		sum += d.slots[d.slots.home(b.waiting[i].key)].code
	}
	// A hashed name is two more steps away. Each has a loop of its own, in which no branch waits for it.
	b.hashed = b.hashed[:0]
	for i := range b.waiting {
		if key := b.waiting[i].key; key.tail == hashedTail {
			if s := d.slots.probe(key, d.slots.home(key)); d.slots[s].tail != 0 {
				b.hashed = append(b.hashed, d.slots[s].code)
			}
		}
	}
	for _, code := range b.hashed {
		sum += uint32(len(d.names[code]))
	}
	for _, code := range b.hashed {
		name := d.names[code]
		sum += uint32(name[0] + name[len(name)-1])
	}
	b.touched += sum
}

// A nameQueue numbers the names of edges' ends, a batch at a time.
type nameQueue struct {
	dictionary
	base  uint32 // added to each code
	batch nameBatch
}

// add copies a name, whose code is stored by the next flush at the latest.
func (q *nameQueue) add(name []byte, line int, code *uint32) error {
	if q.batch.add(slotFor(name), name, line, code); !q.batch.isFull() {
		return nil
	}
	return q.flush()
}

// flush stores the waiting codes, and refuses a new name that shows damage to the file.
func (q *nameQueue) flush() error {
	b := &q.batch
	defer b.clear()
	q.slots.reserve(len(q.names) + len(b.waiting))
	b.touch(&q.dictionary)
	for i := range b.waiting {
		w, known := &b.waiting[i], len(q.names)
		code := q.codeAt(w.key, b.name(w))
		if w.code != nil {
			*w.code = q.base + code
		}
		if len(q.names) > known {
			if err := checkName(w.line, b.name(w)); err != nil {
				return err
			}
		}
	}
	return nil
}

// settleKnown empties a batch: it stores the codes of the names that q has, and moves the
// others to unknown. It does not change q, so threads may call it at once.
func (q *nameQueue) settleKnown(b, unknown *nameBatch) {
	defer b.clear()
	if len(q.slots) > 0 {
		b.touch(&q.dictionary)
	}
	for i := range b.waiting {
		w := &b.waiting[i]
		if code, known := q.findAt(w.key, b.name(w)); known {
			*w.code = q.base + code
		} else {
			unknown.add(w.key, b.name(w), w.line, w.code)
		}
	}
}

// addAll is add for each name of a batch, and then flush.
func (q *nameQueue) addAll(b *nameBatch) error {
	for i := range b.waiting {
		w := &b.waiting[i]
		if err := q.add(b.name(w), w.line, w.code); err != nil {
			return err
		}
	}
	return q.flush()
}
