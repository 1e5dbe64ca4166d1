package cart_test

import (
	"bytes"
	"os"
	"reflect"
	"strings"
	"testing"

	"kocka/cart"
	"kocka/test/randcart"
	"kocka/vm/isa"
)

// sampleWithBindings is what testdata/v2.k16 holds. Neither may ever change.
func sampleWithBindings() *cart.Cartridge {
	c := sample()
	c.Debug.Bindings = []cart.Binding{{Name: "hidden", Symbol: 0, First: 2, Last: 3}}
	return c
}

func TestVersion2Opens(t *testing.T) { checkSample(t, "testdata/v2.k16", sampleWithBindings()) }

func TestOnlyUnknownDebugSectionsAreSkipped(t *testing.T) {
	decodeWith := func(section string) error {
		body := encoded(t, sampleWithBindings())[randcart.HeaderSize:]
		body = append(append(body, byte(2*len(section))), section+"\x02x"...)
		file := randcart.WithHeader(body)
		file[len(cart.Magic)] = cart.NewestVersion
		_, err := cart.Decode(file)
		return err
	}
	if err := decodeWith("debug.later"); err != nil {
		t.Error(err)
	}
	if err := decodeWith("later"); err == nil || !strings.Contains(err.Error(), "newer version") {
		t.Error(err)
	}
}

func TestRevision2Opens(t *testing.T) {
	want := sample().Stripped()
	want.Revision, want.Buttons[6] = isa.Revision2, "Hard drop"
	want.Code = append(want.Code, isa.Instr{Op: isa.Chk, Reg: 1, X: isa.K(9)}, isa.Instr{Op: isa.Chknz, Reg: 2, X: isa.K(1)})
	file, err := os.ReadFile("testdata/v2-revision2.k16")
	if err != nil {
		t.Fatal(err)
	}
	if c, err := cart.Decode(file); err != nil || !reflect.DeepEqual(c, want) || !bytes.Equal(encoded(t, want), file) {
		t.Errorf("got %+v, %v", c, err)
	}
	for revision, problem := range map[isa.Revision]string{isa.Revision1: "chk needs revision 2", isa.NewestRevision + 1: "newer version"} {
		want.Revision = revision
		if err := want.Validate(); err == nil || !strings.Contains(err.Error(), problem) {
			t.Errorf("%s: %v", revision, err)
		}
	}
}
