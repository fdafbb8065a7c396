package exact_test

import (
	"fmt"

	"github.com/leman-graph/leman/exact"
)

func ExampleInt() {
	x := exact.FromUint64(1 << 40)
	square := x.Mul(x)
	_, fits := square.Uint64()
	fmt.Println(square, fits)
	// Output: 1208925819614629174706176 false
}
