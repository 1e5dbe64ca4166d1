package regalloc_test

import (
	"testing"
	"testing/fstest"

	"kocka/internal/toolchain/check"
	"kocka/internal/toolchain/diag"
	"kocka/internal/toolchain/lower"
	"kocka/internal/toolchain/regalloc"
	"kocka/internal/toolchain/source"
)

func TestLocalsBecomeRegistersAndAddressesStaySymbolic(t *testing.T) {
	const text = "var total: word[2]\nproc main(n)\nst [total + 2], n\nend"
	const before = `routine main
    push []
    declare n in %n
    mov %n, r1
@1:
    st [r0 + r0 + (fit (+ total 2))], %n
    pop []
    ret
    release n
`
	const after = `routine main
    push [r5]
    declare n in r5
    mov r5, r1
@1:
    st [r0 + r0 + (fit (+ total 2))], r5
    pop [r5]
    ret
    release n
`
	report := new(diag.Reporter)
	files := source.Open(fstest.MapFS{"m": {Data: []byte(text)}}, nil, "m", nil, report)
	program := lower.Program(check.Source(files, check.Options{}, report), report)
	if got := program.Routines[0].String(); got != before {
		t.Errorf("before:\n%s", got)
	}
	regalloc.Program(program, report)
	if got := program.Routines[0].String(); got != after {
		t.Errorf("after:\n%s", got)
	}
}
