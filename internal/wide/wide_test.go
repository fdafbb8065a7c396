package wide

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/leman-graph/leman/exact"
)

const testRows = 8

// randomColumn favours the limbs at which carries happen.
func randomColumn(r *rand.Rand, limbs int) Column {
	c := Make(limbs, testRows)
	for i := range c.Words {
		c.Words[i] = []uint64{0, 1, 1<<64 - 1, 1 << 63, r.Uint64(), r.Uint64()}[r.IntN(6)]
	}
	return c
}

func values(c Column) []*big.Int {
	all := make([]*big.Int, c.Rows())
	for i := range all {
		all[i] = new(big.Int)
		for l := c.Limbs - 1; l >= 0; l-- {
			all[i].Lsh(all[i], 64).Add(all[i], new(big.Int).SetUint64(c.Row(i)[l]))
		}
	}
	return all
}

func wrapped(x *big.Int, limbs int) *big.Int {
	return new(big.Int).Mod(x, new(big.Int).Lsh(big.NewInt(1), uint(64*limbs)))
}

func TestColumnsAgreeWithBigIntegers(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		c, x := randomColumn(r, 1+r.IntN(3)), randomColumn(r, 1+r.IntN(3))
		want, operand := values(c), values(x)
		factor, index := int64(r.Uint64()), make([]uint32, testRows)
		for i := range index {
			index[i] = r.Uint32N(testRows)
		}
		starts := slices.Sorted(slices.Values(append([]uint32{testRows}, index...)))
		operations := []struct {
			name   string
			apply  func()
			expect func(i int)
		}{
			{"Fill", func() { c.Fill(7) }, func(i int) { want[i].SetInt64(7) }},
			{"Set", func() { c.Set(x) }, func(i int) { want[i].Set(operand[i]) }},
			{"Mul", func() { c.Mul(x) }, func(i int) { want[i].Mul(want[i], operand[i]) }},
			{"AddScaled", func() { c.AddScaled(x, factor) }, func(i int) {
				want[i].Add(want[i], new(big.Int).Mul(operand[i], big.NewInt(factor)))
			}},
			{"Gather", func() { c.Gather(x, index) }, func(i int) { want[i].Set(operand[index[i]]) }},
			{"GatherSums", func() { c.GatherSums(x, index, starts) }, func(i int) {
				want[i].SetInt64(0)
				for _, at := range index[starts[i]:starts[i+1]] {
					want[i].Add(want[i], operand[at])
				}
			}},
			{"SumInto", func() { x.SumInto(c.Row(0)) }, func(i int) { want[0].Add(want[0], operand[i]) }},
			{"Scatter", func() { c.Scatter(x, index) }, func(i int) { want[index[i]].Add(want[index[i]], operand[i]) }},
		}
		operation := operations[r.IntN(len(operations))]
		operation.apply()
		for i := range testRows {
			operation.expect(i)
		}
		for i := range testRows {
			if got := c.Row(i).Int().Big(); got.Cmp(wrapped(want[i], c.Limbs)) != 0 {
				t.Fatalf("%s, %d by %d limbs: got %v, want %v", operation.name, c.Limbs, x.Limbs, got, want[i])
			}
		}
	}
}

func TestDivideExactly(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		c, divisor := randomColumn(r, 1+r.IntN(3)), new(big.Int).SetUint64(1+r.Uint64()>>(1+r.IntN(63)))
		want := values(c)
		for i, x := range want {
			c.Row(i).SetInt(exact.FromBig(new(big.Int).Mul(x.Div(x, divisor), divisor)))
		}
		c.DivideExactly(divisor.Uint64())
		for i, got := range values(c) {
			if got.Cmp(want[i]) != 0 {
				t.Fatalf("dividing by %v: got %v, want %v", divisor, got, want[i])
			}
		}
	}
}

func TestDoubleAgreesWithBigIntegers(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		c, factor := randomColumn(r, 2), int64(r.Uint64())
		x, y := Double{c.Words[0], c.Words[1]}, Double{c.Words[2], c.Words[3]}
		got := x.Times(y).Plus(Product(x.Low, y.High)).Times(Signed(factor))
		want := new(big.Int).Mul(values(c)[0], values(c)[1])
		want.Add(want, new(big.Int).Mul(new(big.Int).SetUint64(x.Low), new(big.Int).SetUint64(y.High)))
		want = wrapped(want.Mul(want, big.NewInt(factor)), 2)
		if got.Number().Int().Big().Cmp(want) != 0 {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
