package library

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"kocka/test/harness"
	"kocka/vm"
)

// caller runs one call a frame on the longs a and b, and keeps its two results.
const caller = `
include "fixed.kasm"
include "format.kasm"
var a: long
var b: long
var result: long
proc main
    loop
        call %s
        st [result.lo], r1
        %s
        wait
    end
end`

// sample returns a long whose halves are often at the edges of their range.
func sample(random *rand.Rand) uint32 {
	half := func() uint32 {
		edges := []uint32{0, 1, 0x7FFF, 0x8000, 0xFFFF, random.Uint32N(300)}
		if i := random.IntN(2 * len(edges)); i < len(edges) {
			return edges[i]
		}
		return random.Uint32N(1 << 16)
	}
	return half()<<16 | half()
}

// eachSample makes a call on many samples, and hands check what a and r1 became.
func eachSample(t *testing.T, call, then string, check func(a, b, newA uint32, r1 uint16, output string) bool) {
	t.Helper()
	c := harness.Source(fmt.Sprintf(caller, call, then)).PowerOn(t, vm.Boot{})
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		a, b := sample(random), sample(random)
		if uint16(b) == 0 {
			b |= 1 << random.IntN(16) // b and its low word are divisors
		}
		c.Poke(c.Value("a").Addr, binary.LittleEndian.AppendUint32(nil, a))
		c.Poke(c.Value("b").Addr, binary.LittleEndian.AppendUint32(nil, b))
		c.Printed.Reset()
		c.Run(1, 0)
		newA, r1 := binary.LittleEndian.Uint32(c.Mem[c.Value("a").Addr:]), c.Peek(c.Value("result").Addr)
		if !check(a, b, newA, r1, c.Printed.String()) {
			t.Fatalf("%s with a = %#x, b = %#x: a = %#x, r1 = %#x, output %q", call, a, b, newA, r1, c.Printed.String())
		}
	}
}

func TestLongsAgreeWithGo(t *testing.T) {
	const top = math.MaxUint32
	for call, model := range map[string]func(a, b uint64) (newA, r1 uint64){
		"long_add(a, b)":           func(a, b uint64) (uint64, uint64) { return a + b, (a + b) >> 32 },
		"long_subtract(a, b)":      func(a, b uint64) (uint64, uint64) { return a - b, (a - b) >> 63 },
		"long_compare(a, b)":       func(a, b uint64) (uint64, uint64) { return a, uint64(cmp.Compare(a, b)) },
		"long_multiply(a, [b.lo])": func(a, b uint64) (uint64, uint64) { p := a * (b & 0xFFFF); return p, p >> 32 },
		"long_divide(a, [b.lo])":   func(a, b uint64) (uint64, uint64) { return a / (b & 0xFFFF), a % (b & 0xFFFF) },
		"long_divide_long(a, b)":   func(a, b uint64) (uint64, uint64) { return a / b, a % b },
	} {
		eachSample(t, call, "", func(a, b, newA uint32, r1 uint16, _ string) bool {
			wantA, wantR1 := model(uint64(a), uint64(b))
			return newA == uint32(wantA) && r1 == uint16(wantR1)
		})
	}
	eachSample(t, "long_add_product_saturating(a, [b.lo], [b.hi])", "", func(a, b, newA uint32, _ uint16, _ string) bool {
		return uint64(newA) == min(uint64(a)+uint64(b>>16)*uint64(b&0xFFFF), top)
	})
}

func TestFixedPointAgreesWithGo(t *testing.T) {
	signed := func(n uint32) float64 { return float64(int16(n)) }
	for call, model := range map[string]func(a, b float64) float64{
		"fixed_multiply": func(a, b float64) float64 { return math.Floor(a*b/256 + 0.5) },
		"fixed_divide":   func(a, b float64) float64 { return math.Trunc(a * 256 / b) },
		"vector_length":  func(a, b float64) float64 { return math.Floor(math.Sqrt(a*a + b*b)) },
	} {
		eachSample(t, call+"([a.lo], [b.lo])", "", func(a, b, _ uint32, r1 uint16, _ string) bool {
			return r1 == uint16(int64(model(signed(a), signed(b))))
		})
	}
	eachSample(t, "vector_angle([a.lo], [b.lo])", "", func(a, b, _ uint32, r1 uint16, _ string) bool {
		want := math.Atan2(signed(b), signed(a)) * 128 / math.Pi
		return r1 < 256 && math.Abs(math.Remainder(float64(r1)-want, 256)) < 1
	})
}

func TestNumbersReadAsInGo(t *testing.T) {
	eachSample(t, "string_length(\"\")", "call out_long(a)\nst [OUT_CHAR], ' '\ncall out_signed([b.lo])",
		func(a, b, _ uint32, _ uint16, output string) bool { return output == fmt.Sprint(a, int16(b)) })
}
